import type { Box } from "../../../core/geometry.ts";
import { mix, SEED } from "../../../core/hash.ts";
import { type Font, GlyphFlag, type PageContent, type Shape } from "../../../model/page-content.ts";
import type { Line } from "../../../ocr/lines.ts";
import type { Recognition } from "../../../ocr/read-image.ts";
import type { Word } from "../../../ocr/word.ts";
import { type Insertion, typeset } from "../../../page/annotations/typeset.ts";
import type { Figure } from "../../../page/figures/figure.ts";
import { INVISIBLE } from "../../../page/text/word.ts";
import { displayed, upright } from "../../../page/visibility/page-text.ts";
import { rewrite } from "../../../page/visibility/rewrite.ts";
import type { AreaImage } from "./render-area.ts";
import { tiltBox } from "./tilt.ts";

const REGULAR: Font = { name: "OCR", bold: false, italic: false, monospace: false, embedded: true };
const BOLD: Font = { ...REGULAR, name: "OCR-Bold", bold: true };
const BLACK = 0x000000ff;
/** Ems beside a letter's ink that belong to its advance. */
const BEARING = 0.03;
/** Tesseract parts these scripts into words, which print does not. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。，]/u;

export interface ReadArea {
  placement: Omit<AreaImage, "image">;
  recognition: Recognition;
}

/** From the pixels of a recognition to points in the frame of its angle. The page is left level. */
function toFrame({ placement: { area, scale }, recognition: { angle, width, height } }: ReadArea, box: Box): Box {
  const frame = upright(area, angle);
  const x = (pixels: number): number => (frame.left + frame.right) / 2 + (pixels - width / 2) / scale;
  const y = (pixels: number): number => (frame.top + frame.bottom) / 2 + (pixels - height / 2) / scale;
  return { left: x(box.left), top: y(box.top), right: x(box.right), bottom: y(box.bottom) };
}

/** The page with the words as glyphs and the rules as shapes, so that layout treats them as it does its own. */
export function insertAreas(content: PageContent, areas: readonly ReadArea[]): PageContent {
  const insertions = areas.flatMap((read: ReadArea): Insertion[] => {
    const before = glyphAfter(content, read.placement.area);
    return read.recognition.lines.flatMap((line: Line): Insertion[] => setLine(read, line, before));
  });
  const rules = areas.flatMap((read: ReadArea): Shape[] =>
    [...read.recognition.rules, ...read.recognition.fills].map((rule: Box): Shape => {
      const box = displayed(toFrame(read, rule), read.recognition.angle);
      return { ...box, kind: "rectangle", fill: BLACK, strokeWidth: 0, order: 0 };
    }),
  );
  const withWords = rewrite(content, new Uint8Array(content.glyphs.count), insertions);
  return { ...withWords, shapes: content.shapes.concat(rules) };
}

/** The `text` format follows the order of the glyphs, in which a picture has no place of its own. */
function glyphAfter({ glyphs }: PageContent, area: Box): number {
  const after = glyphs.top
    .subarray(0, glyphs.count)
    .findIndex((top: number): boolean => top > (area.top + area.bottom) / 2);
  return after < 0 ? glyphs.count : after;
}

function setLine(read: ReadArea, line: Line, before: number): Insertion[] {
  const exact = line.size / read.placement.scale;
  // Half points, so that one type has one size from page to page.
  const size = Math.round(2 * exact) / 2 || exact;
  const baseline = toFrame(read, { ...line, bottom: line.baseline }).bottom;
  return line.words.map((word: Word, at: number): Insertion => {
    const { left, right } = toFrame(read, word);
    const area = { left: left - BEARING * size, top: baseline - size, right: right + BEARING * size, bottom: baseline };
    const flags = (word.struck ? GlyphFlag.STRUCK : 0) | (word.symbol ? GlyphFlag.SYMBOL : 0);
    const setting = { area, angle: read.recognition.angle, size, baseline, multiline: false, fill: true, flags };
    const { run, glyphs } = typeset(word.text, setting, before);
    const isJoined = at > 0 && UNSPACED.test(line.words[at - 1].text.slice(-1)) && UNSPACED.test(word.text[0]);
    if (isJoined) glyphs[0].flags &= ~GlyphFlag.SPACE_BEFORE;
    // Layout believes the spaces of an OCR layer, and doubts its sizes.
    return { before, glyphs, run: { ...run, font: word.bold ? BOLD : REGULAR, renderMode: INVISIBLE } };
  });
}

/** What OCR could not read, where it stands on the page. No two scans have the same pixels, so only its place is hashed. */
export function toFigures(read: ReadArea): Figure[] {
  const { figures, angle, skew } = read.recognition;
  return figures.map((figure: Box): Figure => {
    const box = tiltBox(displayed(toFrame(read, figure), angle), skew, read.placement.area);
    const hash = [box.left, box.top, box.right, box.bottom].map(Math.round).reduce(mix, SEED);
    return { ...box, kind: "picture", fingerprint: (hash >>> 0).toString(16).padStart(8, "0") };
  });
}
