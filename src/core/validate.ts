import { PdfError } from "./errors.ts";

// Numbers that are out of range keep clawpdf's code, `budget`.

export function positive(name: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw new PdfError("budget", `${name} must be a number above 0.`);
}

/** Rounds down, since budgets are often worked out by division. `Infinity` stands for no limit. */
export function count(name: string, value: number, least: number = 1): number {
  if (typeof value === "number" && value >= least) return Math.floor(value);
  throw new PdfError("budget", `${name} must be a number of at least ${least}, or Infinity.`);
}

export function oneOf<T extends string | number>(name: string, value: T, allowed: readonly T[]): T {
  if (allowed.includes(value)) return value;
  throw new PdfError("invalid_option", `${name} must be one of ${allowed.join(", ")}.`);
}

export function passwordOf(value: string | undefined): string {
  if (typeof (value ?? "") === "string") return value ?? "";
  throw new PdfError("invalid_option", "password must be a string.");
}

export function positiveOrInfinite(name: string, value: number): number {
  return value === Infinity ? value : positive(name, value);
}
