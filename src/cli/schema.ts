import * as z from "zod";
import { UsageError } from "./failure.ts";
import { readTextFile } from "./input.ts";

export async function readSchema(path: string): Promise<z.ZodType> {
  const text = await readTextFile("--schema", path);
  let schema: z.ZodType;
  try {
    schema = z.fromJSONSchema(JSON.parse(text, checkRequired) ?? {});
  } catch (error) {
    const problem = error instanceof SyntaxError ? "is not JSON" : "is not a JSON Schema that can be used";
    throw new UsageError(`The file given to --schema ${problem}: ${(error as Error).message}.`);
  }
  // An example of the answer, given in place of its schema, would let any reply through.
  if (schema instanceof z.ZodAny) {
    throw new UsageError(
      'The file given to --schema names no "type". Write it like {"type": "object", "properties": {...}}.',
    );
  }
  return schema;
}

/** zod drops a required name that has no property, so a slip in its spelling would make the field optional. */
function checkRequired(_: string, node: z.core.JSONSchema.BaseSchema | null): unknown {
  if (node?.type !== "object" || !Array.isArray(node.required)) return node;
  const stray = node.required.find((name: string): boolean => !Object.hasOwn(node.properties ?? {}, name));
  if (stray !== undefined) throw new Error(`"${stray}" is required, and is not among the "properties"`);
  return node;
}
