/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * `map`, for a list that busy code goes on to read. Once V8 has optimised a call of `map`, the result has another
 * layout, and all code that was compiled for the first is thrown away. This one always gives the same.
 */
export function mapList<T, U>(items: readonly T[], convert: (item: T, index: number) => U): U[] {
  const converted = new Array<U>(items.length);
  for (let index = 0; index < items.length; index++) converted[index] = convert(items[index], index);
  return converted;
}

/** `flat`, which V8 runs several times as slowly. */
export function flatten<T>(lists: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (const list of lists) for (let index = 0; index < list.length; index++) all.push(list[index]);
  return all;
}
