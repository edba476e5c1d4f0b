import * as errors from "./errors.ts";

/** By exported name, which a minifier leaves alone. */
const CLASSES = new Map(Object.entries(errors));

/** An error as plain data. Sent to another thread as it is, a `PdfError` would lose its class and its fields. */
export type ErrorRecord =
  { message: string; stack: string | undefined; fields: { name: string }; cause?: ErrorRecord } | { foreign: unknown };

export function toRecord(error: unknown): ErrorRecord {
  if (!(error instanceof errors.PdfError)) return { foreign: error instanceof Error ? error : String(error) };
  const { message, stack, cause } = error;
  return { message, stack, fields: { ...error }, ...(cause !== undefined && { cause: toRecord(cause) }) };
}

export function fromRecord(record: ErrorRecord): unknown {
  if ("foreign" in record) return record.foreign;
  const { message, stack, fields, cause } = record;
  const { prototype } = CLASSES.get(fields.name) ?? errors.PdfError;
  const error = new Error(message, cause && { cause: fromRecord(cause) });
  error.stack = stack;
  return Object.assign(Object.setPrototypeOf(error, prototype), fields);
}
