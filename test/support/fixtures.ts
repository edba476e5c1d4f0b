import { readFileSync } from "node:fs";
import { join } from "node:path";

export const fixturePath = (name: string) => join(import.meta.dirname, "../../fixtures", name);
export const fixture = (name: string) => new Uint8Array(readFileSync(fixturePath(name)));
