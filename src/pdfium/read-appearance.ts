import { type Bitmap, copyBitmap } from "../core/bitmap.ts";
import type { Box } from "../core/geometry.ts";
import type { Glyphs } from "../model/page-content.ts";
import { type Annotation, eachAnnotation, Subtype } from "./annotation.ts";
import { PdfObject } from "./dictionary.ts";
import type { LoadedPage } from "./page.ts";
import { readContent } from "./read-content.ts";
import { readField } from "./read-field.ts";
import { renderPage } from "./render.ts";

/** About 72 dpi on an office page. Edges are shaded, so even a changed comma changes pixels. */
const PIXELS = 500_000;
const LONGEST_SIDE = 4000;
const HIDDEN_FLAG = 2;

export interface SignatureWidget {
  box: Box;
  signed: boolean;
}

/** All that a person can see of a page. */
export interface Appearance {
  /** The page dictionary's. */
  objectNumber: number;
  /** Pixels per point. */
  scale: number;
  /** Without the signature widgets. */
  plain: Bitmap;
  /** With them. */
  whole: Bitmap;
  widgets: SignatureWidget[];
  glyphs: Glyphs;
  /** What pixels may not show: the words of comments, and of values that overrun their fields. */
  annotations: string;
}

export function readAppearance(page: LoadedPage): Appearance {
  const { api } = page.instance;
  const scale = Math.min(
    Math.sqrt(PIXELS / (page.width * page.height)),
    LONGEST_SIDE / Math.max(page.width, page.height),
  );
  const [width, height] = [Math.ceil(page.width * scale), Math.ceil(page.height * scale)];
  const job = {
    width,
    height,
    page: { left: 0, top: 0, width, height },
    quarterTurns: 0,
    transparent: false,
    forms: true,
  };
  const render = (): Bitmap => renderPage(page, job, copyBitmap);

  const whole = render();
  const widgets: SignatureWidget[] = [];
  const words: string[] = [];
  let hasLayers = false;
  const flags = new Map<number, number>();
  eachAnnotation(page, (annotation: Annotation, index: number): void => {
    hasLayers ||= annotation.has("OC");
    if (annotation.subtype !== Subtype.WIDGET || annotation.inherited("FT").name() !== "Sig") {
      if (!annotation.isHidden()) words.push(wordsOf(annotation));
      return;
    }
    widgets.push({ box: annotation.box(), signed: annotation.inherited("V").isDictionary });
    flags.set(index, api.FPDFAnnot_GetFlags(annotation.handle));
    api.FPDFAnnot_SetFlags(annotation.handle, HIDDEN_FLAG);
  });
  const plain = widgets.length > 0 ? render() : whole;
  eachAnnotation(page, ({ handle }: Annotation, index: number): void => {
    if (flags.has(index)) api.FPDFAnnot_SetFlags(handle, flags.get(index) as number);
  });

  if (hasLayers) words.push(layerStates(page));
  const { objectNumber } = PdfObject.of(page.instance, "page", page.handle);
  const { glyphs } = readContent(page);
  return {
    objectNumber,
    scale,
    plain,
    whole,
    widgets,
    glyphs,
    annotations: JSON.stringify(words.filter(Boolean).sort()),
  };
}

function wordsOf(annotation: Annotation): string {
  if (annotation.subtype === Subtype.WIDGET) return readField(annotation).text;
  if (annotation.subtype === Subtype.LINK || annotation.subtype === Subtype.POPUP) return "";
  return annotation.text("Contents") + annotation.text("RC");
}

/** PDFium draws an annotation whatever the state of its layer, and other viewers do not. */
function layerStates({ instance, document }: LoadedPage): string {
  const states = PdfObject.of(instance, "document", document).get("OCProperties").get("D");
  const listed = (key: string): number[] =>
    states
      .get(key)
      .items()
      .map(({ objectNumber }: PdfObject): number => objectNumber);
  return JSON.stringify([states.get("BaseState").name(), listed("ON"), listed("OFF")]);
}
