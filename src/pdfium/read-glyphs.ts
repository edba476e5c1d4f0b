import { allocateGlyphs, GlyphFlag, type Glyphs } from "../core/page-content.ts";
import type { Pointer } from "./bindings.ts";
import { CharList } from "./char-list.ts";
import type { Matrix } from "./matrix.ts";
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

interface Reading {
  page: LoadedPage;
  chars: CharList;
  runs: RunTable;
  glyphs: Glyphs;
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
    const reading = { page, chars: new CharList(page.instance, text, count), runs, glyphs };
    const lines: Line[] = [];
    for (let start = 0; start < count; start = lines[lines.length - 1].endChar + 1) {
      lines.push(readLine(reading, start));
    }
    runs.read(text);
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
      toVisualOrder(
        glyphs,
        first,
        end,
        runs.runs,
        readSpaces(page.toDisplay, new CharList(page.instance, text, count), firstChar, endChar),
      );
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
function readLine({ page, chars, runs, glyphs }: Reading, start: number): Line {
  const first = glyphs.count;
  let flags = first > 0 ? GlyphFlag.BREAK_BEFORE : 0;
  let lastObject = -1;
  let run = 0;
  let rightToLeft = false;
  let char = start;
  for (; char < chars.count; char++) {
    if (char % CHARS_PER_CHECKPOINT === CHARS_PER_CHECKPOINT - 1) page.instance.checkpoint();
    let code = chars.unicode(char);
    const isAscii = code > 0x20 && code < 0x7f;
    if (!isAscii && (isSpace(code) || code === 0x0a || code === 0x0d)) {
      if (!chars.isGenerated(char)) flags |= GlyphFlag.SPACE_BEFORE;
      else if (code === 0x20) flags |= GlyphFlag.GAP_BEFORE;
      else if (code === 0x0a) break;
      continue;
    }
    const object = chars.object(char);
    if (object !== lastObject) run = runs.indexOf(object, char);
    lastObject = object;

    const index = glyphs.count++;
    place(chars, char, page.toDisplay, glyphs, index);
    if (!isAscii) {
      const whole = code >> 11 === 0xd800 >> 11 ? joinSurrogates(code, chars.unicode(char + 1)) : 0;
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
function readSpaces({ a, b, c, d, e, f }: Matrix, chars: CharList, start: number, end: number): Point[] {
  const spaces: Point[] = [];
  for (let char = start; char < end; char++) {
    if (!isSpace(chars.unicode(char)) || chars.box(char, 0) === chars.box(char, 2)) continue;
    const x = (chars.box(char, 0) + chars.box(char, 2)) / 2;
    const y = (chars.box(char, 1) + chars.box(char, 3)) / 2;
    spaces.push({ x: a * x + c * y + e, y: b * x + d * y + f });
  }
  return spaces;
}

function place(chars: CharList, char: number, { a, b, c, d, e, f }: Matrix, glyphs: Glyphs, index: number): void {
  // The page turns by right angles only, so two corners are enough.
  const x0 = a * chars.box(char, 0) + c * chars.box(char, 1) + e;
  const y0 = b * chars.box(char, 0) + d * chars.box(char, 1) + f;
  const x1 = a * chars.box(char, 2) + c * chars.box(char, 3) + e;
  const y1 = b * chars.box(char, 2) + d * chars.box(char, 3) + f;
  glyphs.left[index] = Math.min(x0, x1);
  glyphs.right[index] = Math.max(x0, x1);
  glyphs.top[index] = Math.min(y0, y1);
  glyphs.bottom[index] = Math.max(y0, y1);
  glyphs.x[index] = a * chars.origin(char, 0) + c * chars.origin(char, 1) + e;
  glyphs.y[index] = b * chars.origin(char, 0) + d * chars.origin(char, 1) + f;
}
