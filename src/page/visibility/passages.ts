import { type Box, heightOf, union } from "../../core/geometry.ts";
import { GlyphFlag } from "../../model/page-content.ts";
import { type Insertion, typeset } from "../annotations/typeset.ts";
import { displayed, glyphsOf, type PageText, upright, WHOLE_GLYPH } from "./page-text.ts";

/** Glyphs in a row with one verdict. */
export interface Passage {
  from: number;
  to: number;
  verdict: number;
}

export function findPassages(verdicts: Uint8Array): Passage[] {
  const passages: Passage[] = [];
  for (let at = 0; at < verdicts.length; at++) {
    if (verdicts[at] === 0) continue;
    const from = at;
    while (verdicts[at + 1] === verdicts[from]) at++;
    passages.push({ from, to: at + 1, verdict: verdicts[from] });
  }
  return passages;
}

export function quote(text: PageText, { from, to }: Passage, most: number): string {
  const { code, x, y } = text.glyphs;
  // The two prints of a word that is wiped out stand letter by letter.
  const isFirstPrint = (at: number): boolean =>
    at === from ||
    code[at] !== code[at - 1] ||
    x[at] !== x[at - 1] ||
    y[at] !== y[at - 1] ||
    text.glyphs.run[at] === text.glyphs.run[at - 1];
  return text.quote(glyphsOf({ from, to: Math.min(to, from + most) }).filter(isFirstPrint), true);
}

/** A line of a passage, in the upright frame of its text. */
interface Line {
  from: number;
  to: number;
  area: Box;
  angle: number;
  size: number;
  /** The glyphs that show in the same place. */
  shown: number[];
}

function* linesOf(text: PageText, passage: Passage, verdicts: Uint8Array): Generator<Line> {
  for (let from = passage.from, to = from; from < passage.to; from = to) {
    let box = text.box(from);
    while (++to < passage.to && text.continuesLine(to)) box = union(box, text.box(to));
    const run = text.content.runs[text.glyphs.run[from]];
    const angle = run.angle % 90 === 0 ? run.angle : 0;
    const bounds = upright(box, angle);
    const size = Math.min(run.size, heightOf(bounds));
    const baseline = text.baseline(from, angle);
    const area = { ...bounds, top: baseline - WHOLE_GLYPH.above * size, bottom: baseline };
    const shown = text.within(displayed(area, angle)).filter((at: number): boolean => verdicts[at] === 0);
    yield { from, to, area, angle, size, shown };
  }
}

/** Whether the same words show in the same place, as with a shadow or a box that is painted twice. */
export function isRepeated(text: PageText, passage: Passage, verdicts: Uint8Array): boolean {
  const { code } = text.glyphs;
  const spell = (glyphs: readonly number[]): string =>
    glyphs.map((at: number) => String.fromCodePoint(code[at])).join("");
  for (const line of linesOf(text, passage, verdicts)) {
    if (!spell(line.shown).includes(spell(glyphsOf(line)))) return false;
  }
  return true;
}

/** A marker on each line of the passage, except where other text is printed on top: that is what a person reads. */
export function markPassage(text: PageText, passage: Passage, marker: string, verdicts: Uint8Array): Insertion[] {
  const markers: Insertion[] = [];
  for (const { from, area, angle, size, shown } of linesOf(text, passage, verdicts)) {
    const setting = { area, angle, size, baseline: area.bottom, multiline: false, fill: true, flags: GlyphFlag.SYMBOL };
    if (shown.length === 0) markers.push(typeset(marker, setting, from));
  }
  return markers;
}
