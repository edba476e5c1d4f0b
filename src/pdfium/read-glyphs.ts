import { allocateGlyphs, GlyphFlag, type Glyphs } from "../core/page-content.ts";
import type { Pointer } from "./bindings.ts";
import { mendBoxes, mendOrigins, mendSizes } from "./mend-places.ts";
import { type LoadedPage, withTextPage } from "./page.ts";
import { restoreJoiners } from "./read-joiners.ts";
import type { RunTable } from "./read-runs.ts";
import { isRightToLeftCode, type Point, toVisualOrder } from "./visual-order.ts";

const HYPHEN = 0x2d;
const REPLACEMENT = 0xfffd;
const CHARS_PER_CHECKPOINT = 4096;
/** Ems within which two of PDFium's lines are one. */
const SAME_LINE = 0.6;

/** A glyph's box as four floats, and its origin as two doubles. */
const PLACE_BYTES = 32;

interface Reading {
  page: LoadedPage;
  text: Pointer;
  count: number;
  runs: RunTable;
  glyphs: Glyphs;
  /** Where PDFium writes the place of each glyph, to be copied out in one go. */
  places: Pointer;
}

/** A range of glyphs, and the range of PDFium's characters that they came from. */
interface Line {
  first: number;
  end: number;
  firstChar: number;
  endChar: number;
  /** It holds characters of a right-to-left script. */
  rightToLeft: boolean;
}

function isSpace(code: number): boolean {
  return code === 0x20 || code === 0xa0 || code === 0x09 || code === 0x3000 || (code >= 0x2000 && code <= 0x200a);
}

/** PDFium puts one of two marks in place of a hyphen at the end of a line. */
function cleanCode(code: number): number {
  if (code === 0x02 || code === 0xfffe) return HYPHEN;
  const isControl = code < 0x20 || (code >= 0x7f && code < 0xa0);
  return isControl || (code >= 0xd800 && code < 0xe000) || code > 0x10ffff ? REPLACEMENT : code;
}

/** 0 unless the two are a pair. In a right-to-left line they may come in either order. */
function joinSurrogates(one: number, other: number): number {
  const [high, low] = one < other ? [one, other] : [other, one];
  return high >> 10 === 0xd800 >> 10 && low >> 10 === 0xdc00 >> 10
    ? 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff)
    : 0;
}

/** The glyphs of each right-to-left line come in the order in which they stand, left to right, like all the others. */
export function readGlyphs(page: LoadedPage, runs: RunTable): Glyphs {
  return withTextPage(page, (text: Pointer, count: number): Glyphs => {
    const glyphs = allocateGlyphs(count);
    const places = page.instance.allocate((count + 1) * PLACE_BYTES);
    const lines: Line[] = [];
    for (let start = 0; start < count; start = lines[lines.length - 1].endChar + 1) {
      lines.push(readLine({ page, text, count, runs, glyphs, places }, start));
    }
    copyPlaces(page, places, glyphs);
    page.instance.api.free(places);
    if (runs.type3.size > 0) mendSizes(glyphs, runs.runs, runs.type3);
    if (runs.mirrored.size > 0) mendOrigins(glyphs, runs.mirrored);
    mendBoxes(glyphs, runs.runs);
    const mixed: Line[] = [];
    for (const line of lines) {
      const last = mixed.at(-1);
      // PDFium also breaks a line at a vowel mark or a comma that sits too high or too low.
      if (last?.end === line.first && carriesOn(glyphs, runs, line)) {
        Object.assign(last, { end: line.end, endChar: line.endChar });
      } else if (line.rightToLeft) mixed.push(line);
    }
    runs.findDoubled();
    for (const { first, end, firstChar, endChar } of mixed) {
      page.instance.checkpoint();
      toVisualOrder(glyphs, first, end, runs.runs, readSpaces(page, text, firstChar, endChar));
    }
    return mixed.length > 0 ? restoreJoiners(page, runs, glyphs) : glyphs;
  });
}

function carriesOn({ x, y, run }: Glyphs, { runs }: RunTable, { first, end }: Line): boolean {
  if (first === end) return false;
  const { angle, size } = runs[run[first]];
  const across = angle % 180 === 90 ? x : y;
  return Math.abs(across[first] - across[first - 1]) < SAME_LINE * size;
}

/** Reads from `start` to the end of PDFium's line. */
function readLine({ page, text, count, runs, glyphs, places }: Reading, start: number): Line {
  const {
    FPDFText_GetUnicode,
    FPDFText_IsGenerated,
    FPDFText_GetTextObject,
    FPDFText_GetLooseCharBox,
    FPDFText_GetCharOrigin,
  } = page.instance.api;
  const first = glyphs.count;
  let flags = first > 0 ? GlyphFlag.BREAK_BEFORE : 0;
  let lastObject = -1;
  let run = 0;
  let rightToLeft = false;
  let char = start;
  for (; char < count; char++) {
    if (char % CHARS_PER_CHECKPOINT === CHARS_PER_CHECKPOINT - 1) page.instance.checkpoint();
    let code = FPDFText_GetUnicode(text, char);
    const isAscii = code > 0x20 && code < 0x7f;
    if (!isAscii && (isSpace(code) || code === 0x0a || code === 0x0d)) {
      if (!FPDFText_IsGenerated(text, char)) flags |= GlyphFlag.SPACE_BEFORE;
      else if (code === 0x20) flags |= GlyphFlag.GAP_BEFORE;
      else if (code === 0x0a) break;
      continue;
    }
    const object = FPDFText_GetTextObject(text, char);
    if (object !== lastObject) run = runs.indexOf(object, text, char);
    lastObject = object;

    const index = glyphs.count++;
    const place = places + index * PLACE_BYTES;
    FPDFText_GetLooseCharBox(text, char, place);
    FPDFText_GetCharOrigin(text, char, place + 16, place + 24);
    if (!isAscii) {
      const whole = code >> 11 === 0xd800 >> 11 ? joinSurrogates(code, FPDFText_GetUnicode(text, char + 1)) : 0;
      if (whole !== 0) char++;
      code = whole || cleanCode(code);
      rightToLeft ||= isRightToLeftCode(code);
    }
    glyphs.code[index] = code;
    glyphs.run[index] = run;
    glyphs.flags[index] = flags;
    flags = 0;
  }
  return { first, end: glyphs.count, firstChar: start, endChar: char, rightToLeft };
}

/** The middles of the space characters. PDFium's own have no width, and in reversed text it does not own up to them. */
function readSpaces({ instance, toDisplay }: LoadedPage, text: Pointer, start: number, end: number): Point[] {
  const { api, scratch } = instance;
  const { a, b, c, d, e, f } = toDisplay;
  const spaces: Point[] = [];
  for (let char = start; char < end; char++) {
    if (!isSpace(api.FPDFText_GetUnicode(text, char))) continue;
    api.FPDFText_GetLooseCharBox(text, char, scratch);
    const [left, top, right, bottom] = [instance.float(0), instance.float(1), instance.float(2), instance.float(3)];
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    if (left !== right) spaces.push({ x: a * x + c * y + e, y: b * x + d * y + f });
  }
  return spaces;
}

function copyPlaces({ instance, toDisplay }: LoadedPage, places: Pointer, glyphs: Glyphs): void {
  const { a, b, c, d, e, f } = toDisplay;
  const { count, left, top, right, bottom, x, y } = glyphs;
  const floats = new Float32Array(instance.bytes.buffer, places, 8 * count);
  const doubles = new Float64Array(instance.bytes.buffer, places, 4 * count);
  for (let index = 0; index < count; index++) {
    const at = 8 * index;
    // The page turns by right angles only, so two corners are enough.
    const x0 = a * floats[at] + c * floats[at + 1] + e;
    const y0 = b * floats[at] + d * floats[at + 1] + f;
    const x1 = a * floats[at + 2] + c * floats[at + 3] + e;
    const y1 = b * floats[at + 2] + d * floats[at + 3] + f;
    left[index] = Math.min(x0, x1);
    right[index] = Math.max(x0, x1);
    top[index] = Math.min(y0, y1);
    bottom[index] = Math.max(y0, y1);
    x[index] = a * doubles[4 * index + 2] + c * doubles[4 * index + 3] + e;
    y[index] = b * doubles[4 * index + 2] + d * doubles[4 * index + 3] + f;
  }
}
