import { mayLackShape } from "../../core/characters.ts";
import type { Checkpoint } from "../../core/deadline.ts";
import { type FindingCode, finding, MOST_HIDDEN_CHARS } from "../../core/findings.ts";
import { type Box, contains, union } from "../../core/geometry.ts";
import { allocate } from "../../core/scratch.ts";
import type { PdfWarning } from "../../core/warnings.ts";
import type { Annotations, Note, TypedText } from "../../model/annotations.ts";
import type { Block } from "../../model/blocks.ts";
import type { HiddenTextPolicy, ImageReason } from "../../model/document.ts";
import { GlyphFlag, type PageContent, type Shape } from "../../model/page-content.ts";
import type { PageProbe } from "../../model/page-probe.ts";
import { readAppearances } from "../annotations/appearances.ts";
import { toComment } from "../annotations/comments.ts";
import { applyLinks } from "../annotations/links.ts";
import { commonStyle, isAside, isHiddenText, setInPlace } from "../annotations/typed-text.ts";
import type { Insertion } from "../annotations/typeset.ts";
import type { Figure } from "../figures/figure.ts";
import { readInk } from "../figures/find.ts";
import type { Tick } from "../figures/ticks.ts";
import { judgeFonts } from "./gibberish.ts";
import { judgeVisibility, Verdict } from "./hidden.ts";
import { findOverstruck } from "./overstrikes.ts";
import { PageText, type Stretch, upright } from "./page-text.ts";
import { findPatches } from "./paint.ts";
import { findPassages, isRepeated, markPassage, type Passage, quote } from "./passages.ts";
import { findPiled } from "./piles.ts";
import { Camera } from "./pixels.ts";
import { rewrite } from "./rewrite.ts";
import type { Scene } from "./sightings.ts";
import { findStruck } from "./strikes.ts";

export interface PageSource {
  /** Its glyphs' flags and runs are changed in place. */
  content: PageContent;
  annotations: Annotations;
  probe: PageProbe;
  /** Whether figures get their fingerprints. */
  fingerprints: boolean;
}

/** A page as a person sees it. */
export interface SeenPage {
  content: PageContent;
  comments: Block[];
  figures: Figure[];
  imageReason?: ImageReason;
  /** It is a scan with an OCR layer of its own. */
  transcribed: boolean;
  warnings: PdfWarning[];
}

/** The changes that the page's text is to get, and what they will be reported as. */
interface Edits {
  policy: HiddenTextPolicy;
  verdicts: Uint8Array;
  insertions: Insertion[];
  comments: Block[];
  hidden: string[];
  findings: Set<FindingCode>;
}

export function seePage(source: PageSource, policy: HiddenTextPolicy, checkpoint: Checkpoint): SeenPage {
  const { content, annotations, probe, fingerprints } = source;
  const text = new PageText(content, checkpoint);
  const paint = findPatches(text, annotations.covers, probe);
  const scene = { text, probe, camera: new Camera(probe, text, paint) };
  const { buffer, offset } = allocate(content.glyphs.count);
  const verdicts = new Uint8Array(buffer, offset, content.glyphs.count);
  const edits: Edits = { policy, verdicts, insertions: [], comments: [], hidden: [], findings: new Set() };

  const transcripts = judgeVisibility(scene, paint, verdicts);
  const gibberish = judgeFonts(text, verdicts);
  const shown = text.stretches.filter(isShown.bind(undefined, verdicts));
  const painted = transcripts.size > 0 ? shown.filter((stretch: Stretch): boolean => !transcripts.has(stretch)) : shown;
  for (const at of findPiled(text, painted, verdicts)) verdicts[at] ||= Verdict.HIDDEN;

  const strikes = findStruck(scene, shown, annotations);
  for (const at of strikes.glyphs.concat(findOverstruck(text, painted, verdicts))) {
    content.glyphs.flags[at] |= GlyphFlag.STRUCK;
  }
  const judged = { text, probe, camera: scene.camera, shown: painted, verdicts, fingerprints };
  const ink = readInk(judged, paint, annotations, strikes.ink);
  for (const { glyphs } of ink.ticks) for (const at of glyphs) verdicts[at] = Verdict.REPLACED;
  const { typed, hidden } = readAppearances(scene, annotations.typed, paint, verdicts);
  edits.hidden = hidden.concat(content.unshown ?? []);
  const isUnreadable = gibberish && verdicts.includes(Verdict.UNREADABLE);
  const passages = findPassages(verdicts);
  const shapes = shapesForLayout(text, annotations, ink.ticks);
  for (const note of annotations.notes) addNote(text, note, edits);
  addTypedText(text, typed.concat(ink.ticks.map(asField)), shapes, shown, edits);
  for (const passage of passages) report(text, passage, edits);
  if (policy !== "drop") for (const passage of passages) keepHidden(text, passage, verdicts);
  applyLinks(text, annotations.links);

  if (annotations.signed) edits.findings.add("signature_unverified");
  if (lacksFont(scene, painted, verdicts)) edits.findings.add("missing_font");
  if (text.unchecked) edits.findings.add("visibility_unchecked");
  if (edits.hidden.length > 0) edits.findings.add("hidden_text");
  const warn = (code: FindingCode): PdfWarning =>
    finding(code, [content.number], code === "hidden_text" ? edits.hidden.join("\n") : "");
  const isEdited = passages.length + edits.insertions.length > 0;
  const { glyphs, runs } = isEdited ? rewrite(content, verdicts, edits.insertions) : content;
  const { number, width, height, pictures, unshown } = content;
  return {
    content: { number, width, height, glyphs, runs, shapes, pictures, unshown },
    comments: edits.comments,
    figures: ink.figures,
    transcribed: transcripts.size > 0,
    imageReason: isUnreadable ? "unreadable_text" : ink.reason,
    warnings: Array.from(edits.findings, warn),
  };
}

function isShown(verdicts: Uint8Array, { from, to }: Stretch): boolean {
  return !verdicts[from] || !verdicts[to - 1];
}

function asField({ left, top, right, bottom, text }: Tick): TypedText {
  const kind = { multiline: false, field: true, symbol: true, hidden: false };
  return { left, top, right, bottom, text, size: 0, ...kind };
}

/** Layout would take the frame of a field and the sides of a tick box for rules, and a radio button for a bullet. */
function shapesForLayout(text: PageText, { firstAppearance }: Annotations, ticks: readonly Tick[]): Shape[] {
  const { shapes } = text.content;
  if (ticks.length === 0 && firstAppearance === Infinity) return shapes;
  const index = text.indexOf(ticks);
  const isRead = (shape: Box): boolean => index.near(shape).some((tick: Box): boolean => contains(tick, shape));
  return shapes.filter((shape: Shape): boolean => shape.order < firstAppearance && !isRead(shape));
}

function lacksFont({ text, probe }: Scene, painted: readonly Stretch[], verdicts: Uint8Array): boolean {
  const { code } = text.glyphs;
  let tried: Set<number> | undefined;
  for (const { run, from, to } of painted) {
    for (let at = from; !run.font.embedded && at < to; at++) {
      if (!mayLackShape(code[at]) || verdicts[at] === Verdict.REPLACED || tried?.has(code[at])) continue;
      if (!probe.canDraw(run.order, code[at])) return true;
      tried = (tried ?? new Set()).add(code[at]);
    }
  }
  return false;
}

function addNote(text: PageText, note: Note, { policy, verdicts, comments, hidden }: Edits): void {
  if (note.hidden) hidden.push(note.text);
  if (note.hidden && policy === "drop") return;
  const comment = toComment(text, note, verdicts);
  comments.push(note.hidden ? { ...comment, text: "", spans: [{ text: comment.text, hidden: true }] } : comment);
}

function addTypedText(text: PageText, all: TypedText[], shapes: Shape[], shown: Stretch[], edits: Edits): void {
  const filled = all.filter((typed: TypedText): boolean => typed.text !== "");
  if (filled.length === 0) return;
  const printed = shown.filter(({ from }: Stretch): boolean => edits.verdicts[from] !== Verdict.REPLACED);
  const { angle, size } = commonStyle(printed);
  const fields = text.indexOf(all.filter((typed: TypedText): boolean => typed.field || typed.text !== ""));
  const extent = upright(printed.reduce<Box>(union, printed[0] ?? text.page), angle);
  const form = { text, verdicts: edits.verdicts, angle, extent, fields, shapes: text.indexOf(shapes) };
  const said = new Set(edits.comments.map((comment: Block): string => comment.text.toLowerCase()));
  for (const typed of filled) {
    const hidden = isHiddenText(text, typed);
    const caption = typed.symbol ? undefined : typed.caption;
    if (caption || isAside(form, typed)) {
      const words = caption ? `${caption}: ${typed.text}` : typed.text;
      // A stamp often stores the words that it draws.
      const isSaid = caption && said.has(words.toLowerCase());
      if (!isSaid) addNote(text, { ...typed, text: words, author: "", marks: [], hidden }, edits);
      continue;
    }
    if (hidden && !typed.symbol) edits.hidden.push(typed.text);
    if (hidden && (typed.symbol || edits.policy === "drop")) continue;
    edits.insertions.push(setInPlace(form, typed, size, hidden ? GlyphFlag.HIDDEN : 0));
  }
}

function report(text: PageText, passage: Passage, { policy, verdicts, insertions, hidden, findings }: Edits): void {
  if (passage.verdict === Verdict.REPLACED) return;
  if (passage.verdict === Verdict.UNREADABLE) {
    findings.add("unreadable_text");
    insertions.push(...markPassage(text, passage, "[unreadable]", verdicts).slice(0, 1));
  } else if (!text.hasWords(passage) || isRepeated(text, passage, verdicts)) {
    // Neither a repeat nor the white bracket that aligns a column of figures tells the reader anything.
    verdicts.fill(Verdict.REPLACED, passage.from, passage.to);
  } else if (passage.verdict === Verdict.REDACTED) {
    findings.add("redacted_text");
    if (policy !== "drop") return;
    for (const marker of markPassage(text, passage, "[redacted]", verdicts)) insertions.push(marker);
  } else hidden.push(quote(text, passage, MOST_HIDDEN_CHARS));
}

function keepHidden({ glyphs }: PageText, { from, to }: Passage, verdicts: Uint8Array): void {
  const verdict = verdicts[from];
  if (verdict !== Verdict.HIDDEN && verdict !== Verdict.REDACTED) return;
  verdicts.fill(Verdict.SHOWN, from, to);
  for (let at = from; at < to; at++) glyphs.flags[at] |= GlyphFlag.HIDDEN;
}
