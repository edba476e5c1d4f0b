#!/usr/bin/env node
import { fail, runCommand } from "./command.ts";

process.stdout.on("error", (error: NodeJS.ErrnoException): void => {
  // A reader that stops early, as `head` does, has what it wanted. The process is left to end by itself:
  // `process.exit` can deadlock in Node while a background compilation waits for a garbage collection.
  if (error.code !== "EPIPE") fail(error);
});
// With standard error gone there is nobody to tell, and the result is still wanted.
process.stderr.on("error", (): void => {});

await runCommand(process.argv.slice(2));
