import { type Box, heightOf, widthOf } from "../core/geometry.ts";
import type { Annotations, Appearance, TypedText } from "../model/annotations.ts";
import { leavesDocument } from "./actions.ts";
import { type Annotation, eachAnnotation, Subtype } from "./annotation.ts";
import type { Appearances, Drawn } from "./appearances.ts";
import type { Pointer } from "./bindings.ts";
import type { LoadedPage } from "./page.ts";
import { attachmentName } from "./read-attachments.ts";
import { type FieldValue, readField, SIGNED } from "./read-field.ts";
import type { PageObjects } from "./read-objects.ts";

const MAY_COVER: readonly number[] = [
  Subtype.FREE_TEXT,
  Subtype.LINE,
  Subtype.SQUARE,
  Subtype.CIRCLE,
  Subtype.POLYGON,
  Subtype.POLYLINE,
  Subtype.HIGHLIGHT,
  Subtype.STAMP,
  Subtype.INK,
  Subtype.REDACT,
];
const DRAWN: readonly number[] = [Subtype.STAMP, Subtype.INK, Subtype.CIRCLE, Subtype.POLYGON, Subtype.POLYLINE];
/** In points. Some producers draw a footer's rule as an annotation. */
const THICKEST_RULE = 6;
/** In a default appearance string. The bounds keep a long string from being scanned again and again. */
const FONT_SIZE = /([\d.]{1,12})\s{1,4}Tf/;
const XML_ESCAPES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

type Look = Pick<TypedText, "hidden" | "appearance">;

/** `appearances` are among the page's `objects`. Links are read only on request: finding the page that one leads to is slow. */
export function readAnnotations(
  page: LoadedPage,
  objects: PageObjects,
  appearances: Appearances,
  withLinks: boolean,
): Annotations {
  const orders = locate(objects, appearances);
  const found: Annotations = {
    typed: [],
    notes: [],
    links: [],
    strikes: [],
    strokes: [],
    covers: [],
    drawn: [],
    firstAppearance: orders.values().next().value?.first ?? Infinity,
    signed: false,
  };
  eachAnnotation(page, (annotation: Annotation, index: number): void => {
    if (annotation.subtype === Subtype.LINK) {
      if (withLinks) addLink(annotation, found);
      return;
    }
    const { object, generated = false } = appearances.get(index) ?? {};
    const range = orders.get(object ?? 0);
    const look = {
      hidden: object === undefined && annotation.isHidden(),
      appearance: range && { ...range, literal: generated },
    };
    if (annotation.subtype === Subtype.WIDGET) {
      const value = readField(annotation);
      found.signed ||= value.symbol && value.text === SIGNED;
      found.typed.push(typedText(annotation, { ...value, text: value.text.trim() }, look));
    } else if (annotation.subtype !== Subtype.POPUP) addMarkup(annotation, look, found);
  });
  return found;
}

/** The paint orders that each appearance takes, in that order. */
function locate({ handles }: PageObjects, appearances: Appearances): Map<Pointer, Omit<Appearance, "literal">> {
  const ranges = new Map<Pointer, Omit<Appearance, "literal">>();
  const forms = new Set(Array.from(appearances.values(), ({ object }: Drawn): Pointer => object));
  let open: Omit<Appearance, "literal"> | undefined;
  for (let order = 1; forms.size > 0 && order < handles.length; order++) {
    if (forms.has(handles[order])) {
      open = { first: order, last: order };
      ranges.set(handles[order], open);
    } else if (open) open.last = order;
  }
  return ranges;
}

function addLink(annotation: Annotation, { links }: Annotations): void {
  const { instance, document } = annotation.page;
  const { api } = instance;
  const link = api.FPDFAnnot_GetLink(annotation.handle);
  const action = api.FPDFLink_GetAction(link);
  let target = instance.readUtf8((buffer: Pointer, size: number): number =>
    api.FPDFAction_GetURIPath(document, action, buffer, size),
  );
  if (!target) {
    if (leavesDocument(instance, action)) return;
    const index = api.FPDFDest_GetDestPageIndex(document, api.FPDFLink_GetDest(document, link));
    if (index < 0) return;
    target = `#page=${index + 1}`;
  }
  for (const { left, top, right, bottom } of areasOf(annotation)) links.push({ left, top, right, bottom, target });
}

function addMarkup(annotation: Annotation, look: Look, found: Annotations): void {
  const { subtype } = annotation;
  const { hidden, appearance } = look;
  const contents = annotation.text("Contents").trim() || plainText(annotation.text("RC"));
  if (subtype === Subtype.FREE_TEXT) {
    found.typed.push(typedText(annotation, { text: contents, multiline: true, symbol: false }, look));
  } else {
    const caption = subtype === Subtype.STAMP ? "Stamp" : undefined;
    if (appearance)
      found.typed.push(typedText(annotation, { text: "", multiline: true, symbol: false, caption }, look));
    const text = noteText(annotation, contents);
    const author = annotation.text("T").trim().replace(/,$/, "");
    if (text) found.notes.push({ ...annotation.box(), text, author, marks: annotation.quads(), hidden });
  }
  if (hidden || annotation.number("CA") === 0) return;
  if (subtype === Subtype.STRIKE_OUT) for (const box of areasOf(annotation)) found.strikes.push(box);
  const box = annotation.box();
  const isRule = subtype !== Subtype.INK && Math.min(widthOf(box), heightOf(box)) < THICKEST_RULE;
  const isFrame = subtype === Subtype.SQUARE && !annotation.has("IC");
  if ((DRAWN.includes(subtype) || isFrame) && !isRule) found.drawn.push(box);
  if (appearance) return;
  if (MAY_COVER.includes(subtype)) for (const area of areasOf(annotation)) found.covers.push(area);
  for (const stroke of annotation.strokes()) found.strokes.push(stroke);
}

function noteText(annotation: Annotation, contents: string): string {
  const { instance } = annotation.page;
  switch (annotation.subtype) {
    case Subtype.CARET:
      return contents && `Insert: ${contents}`;
    case Subtype.STAMP:
      return contents && `Stamp: ${contents}`;
    case Subtype.FILE: {
      const name = attachmentName(instance, instance.api.FPDFAnnot_GetFileAttachment(annotation.handle));
      return `Attached file: ${name}${contents && contents !== name ? ` (${contents})` : ""}`;
    }
    default:
      return contents;
  }
}

function typedText(annotation: Annotation, { list, ...value }: FieldValue, { hidden, appearance }: Look): TypedText {
  return {
    ...annotation.box(),
    ...value,
    field: annotation.subtype === Subtype.WIDGET,
    size: (Number(FONT_SIZE.exec(annotation.text("DA"))?.[1]) || 0) * annotation.page.unit,
    hidden,
    appearance: appearance && list ? { ...appearance, literal: true } : appearance,
  };
}

function areasOf(annotation: Annotation): Box[] {
  const quads = annotation.quads();
  return quads.length > 0 ? quads : [annotation.box()];
}

/** The words of an annotation's rich text, which is XHTML. */
function plainText(richText: string): string {
  return richText
    .replace(/<\/p>|<br\s?\/>/g, "\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w{2,4}));/gi, (whole: string, code?: string, name?: string): string =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (XML_ESCAPES[name ?? ""] ?? whole),
    )
    .trim();
}
