// Pieces of WebAssembly's folded text form, for the patches that add whole functions.

/** A number, the name of a local such as `$at`, or an expression. */
export type Value = number | string;

export function of(value: Value): string {
  if (typeof value === "number") return `(i32.const ${value})`;
  return value.startsWith("$") ? `(local.get ${value})` : value;
}

/** An instruction, with its operands. */
export function op(instruction: string, ...operands: Value[]): string {
  return `(${[instruction, ...operands.map(of)].join(" ")})`;
}

export const add = (a: Value, b: Value): string => op("i32.add", a, b);
export const sub = (a: Value, b: Value): string => op("i32.sub", a, b);
export const mul = (a: Value, b: Value): string => op("i32.mul", a, b);
export const and = (a: Value, b: Value): string => op("i32.and", a, b);
export const anyOf = (...flags: string[]): string => flags.reduce((a: string, b: string): string => op("i32.or", a, b));
export const allOf = (...flags: string[]): string => flags.reduce(and);
export const set = (local: string, value: Value): string => op(`local.set ${local}`, value);
export const step = (local: string, by: Value = 1): string => set(local, add(local, by));
export const word = (address: Value, offset: number = 0): string => op(`i32.load offset=${offset}`, address);
export const byte = (address: Value, offset: number = 0): string => op(`i32.load8_u offset=${offset}`, address);
export const setWord = (address: Value, offset: number, value: Value): string =>
  op(`i32.store offset=${offset}`, address, value);
/** The address of a word in an array. */
export const item = (array: Value, index: Value): string => add(array, mul(index, 4));
export const leaveIf = (label: string, condition: Value): string => op(`br_if ${label}`, condition);
export const when = (condition: Value, then: string, otherwise?: string): string =>
  `(if ${of(condition)} (then ${then}) ${otherwise ? `(else ${otherwise})` : ""})`;

/** Parameters or locals of one type, by their names with spaces between. */
export function declare(kind: "param" | "local", names: string, type: string = "i32"): string {
  return names.replace(/\S+/g, `(${kind} $& ${type})`);
}
