// Applies the patches to the pinned upstream binary.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { addNumberReader } from "./content-stream.ts";
import { dropDeadCode } from "./dead-code.ts";
import { indexFieldNames } from "./field-index.ts";
import { keepNestedFields } from "./field-types.ts";
import { addFreeLists } from "./free-lists.ts";
import { blendGlyphsAtOnce } from "./glyph-blend.ts";
import { skipOtherNames } from "./glyph-names.ts";
import { addHostImports } from "./host-imports.ts";
import { addImageCacheLimit, keepWholeImages } from "./image-cache.ts";
import { skipPlainBits, weighPixelsInVectors } from "./image-scaling.ts";
import { halveAnyJpeg, wantDrawnSize } from "./image-size.ts";
import { inflateWidely } from "./inflate.ts";
import { skipBlankBytes } from "./jbig2-blanks.ts";
import { decodeRowsOfBlocks } from "./jpeg-blocks.ts";
import { addLoopCounter } from "./loop-counter.ts";
import { readPlainOperands } from "./operands.ts";
import { applyPatches, type Patch, sha256 } from "./patch.ts";
import { addRestart } from "./restart.ts";
import { layOutInVectors } from "./text-layout.ts";
import { showTextAtOnce } from "./text-operators.ts";
import type { Wat } from "./wat.ts";

const UPSTREAM_SHA256 = "beeaf5bbff216d555fecec7cd486072838c4632a2272d31b52ef1fd05008fe7c";

/** The files that declare each export that the library calls. */
const BINDINGS = ["../src/pdfium/bindings.ts", "../src/pdfium/visibility-bindings.ts"];

/**
 * The counter comes before those that add code: it must see the loops and calls as upstream wrote them.
 * The restart comes last: it must see every global.
 */
const PATCHES: Patch[] = [
  (lines: Wat): Wat => dropDeadCode(lines, new Set(boundNames())),
  addLoopCounter,
  indexFieldNames,
  keepNestedFields,
  keepWholeImages,
  addImageCacheLimit,
  wantDrawnSize,
  halveAnyJpeg,
  addNumberReader,
  inflateWidely,
  readPlainOperands,
  showTextAtOnce,
  layOutInVectors,
  skipOtherNames,
  blendGlyphsAtOnce,
  skipPlainBits,
  weighPixelsInVectors,
  skipBlankBytes,
  decodeRowsOfBlocks,
  addFreeLists,
  addHostImports,
  addRestart,
];

const here = import.meta.dirname;

export function readUpstream(): Uint8Array {
  const folder = dirname(createRequire(import.meta.url).resolve("@hyzyla/pdfium"));
  const bytes = readFileSync(join(folder, "pdfium.wasm"));
  if (sha256(bytes) === UPSTREAM_SHA256) return bytes;
  throw new Error(
    `The pdfium.wasm of @hyzyla/pdfium has the hash ${sha256(bytes)}, not ${UPSTREAM_SHA256}. ` +
      "Reinstall it, or follow the upgrade steps in wasm/README.md.",
  );
}

export function boundNames(): string[] {
  return BINDINGS.flatMap(
    (file: string): string[] => readFileSync(join(here, file), "utf8").match(/(?<=^ {2})\w+(?=\()/gm) ?? [],
  );
}

/** The binary as we ship it, or without one patch, to measure what that gains. */
export function derive(upstream: Uint8Array, without?: Patch): Promise<Uint8Array> {
  return applyPatches(
    upstream,
    PATCHES.filter((patch: Patch): boolean => patch !== without),
  );
}
