import { relative, resolve } from "node:path";
import type { OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from "esbuild";

/** Modules of small functions that take many kinds of object or list. They must hold no state. */
const HELPERS = /\/(?:core\/(?:geometry|lists|sort|young)|numbers)\.ts$/;
/** The code that runs for every page. */
const BUSY = /[\\/]src[\\/](?:page|pdfium|structure)[\\/]/;

/**
 * V8 learns for each function what layouts it meets, and looks a field up by its name once they are more than four.
 * `widthOf` meets dozens, though any one caller passes one or two. So each busy module gets a copy of its own.
 */
export const ownHelpers: Plugin = {
  name: "own-helpers",
  setup(build: PluginBuild): void {
    build.onResolve(
      { filter: HELPERS },
      ({ path, resolveDir, importer }: OnResolveArgs): OnResolveResult | undefined =>
        BUSY.test(importer) ? { path: resolve(resolveDir, path), suffix: `?${relative("src", importer)}` } : undefined,
    );
  },
};
