// V8 keeps count of how long the objects of each literal live. Where they outlive their page, it puts the next ones
// straight into its old generation. Only a full collection frees them there, and until then all that they refer to:
// one such object keeps a whole document. V8 keeps no count of copies.

/** A copy, for an object that lasts as long as its document. */
export function keepYoung<T extends object>(object: T): T {
  return { ...object };
}

/** The same for a list. The copy also has no room to spare, where a list that grew by `push` has 16 places. */
export function keepListYoung<T>(list: readonly T[]): T[] {
  return list.slice();
}
