import { type Bitmap, copyBitmap } from "../../core/bitmap.ts";
import { sameBytes } from "../../core/bytes.ts";
import type { Checkpoint } from "../../core/deadline.ts";
import { areaOf, type Box } from "../../core/geometry.ts";
import type { Appearance, SignatureWidget } from "../../pdfium/read-appearance.ts";
import { coversWords, glyphsIn } from "./covered-words.ts";

/** Pixels around a widget that its border may shade. */
const BLEED = 2;

/** `drawn_on`: only signature fields show anything new, and they hide no words. */
export type PageVerdict = "same" | "drawn_on" | "changed";

/** Whether a page of a later revision shows and says what it did when signed. */
export function comparePage(signed: Appearance, later: Appearance, checkpoint: Checkpoint): PageVerdict {
  const codes = ({ glyphs: { code, count } }: Appearance): Uint8Array =>
    new Uint8Array(code.buffer, code.byteOffset, 4 * count);
  if (signed.annotations !== later.annotations || !sameBytes(codes(signed), codes(later))) return "changed";
  if (signed.plain.width !== later.plain.width || !sameBytes(signed.plain.rgba, later.plain.rgba)) return "changed";

  const place = ({ box }: SignatureWidget): string => Object.values(box).join();
  const wasSigned = new Set(signed.widgets.filter((widget: SignatureWidget): boolean => widget.signed).map(place));
  if (sameBytes(signed.whole.rgba, later.whole.rgba)) {
    // PDFium may draw nothing for a malformed field that other viewers draw.
    const isNew = (widget: SignatureWidget): boolean =>
      widget.signed && areaOf(widget.box) > 0 && !wasSigned.has(place(widget));
    return later.widgets.some(isNew) ? "drawn_on" : "same";
  }
  const [one, other] = [copyBitmap(signed.whole), copyBitmap(later.whole)];
  for (const widget of later.widgets) {
    checkpoint();
    // A field that nobody has signed has no business on the text, and a signature may cross it but not hide it.
    const [glyph] = widget.signed ? [] : glyphsIn(widget.box, later.glyphs, 0.5);
    if (glyph || (widget.signed && wasSigned.has(place(widget)))) continue;
    if (coversWords(widget.box, later, checkpoint) && !coversWords(widget.box, signed, checkpoint)) continue;
    for (const bitmap of [one, other]) blank(bitmap, widget.box, later.scale);
  }
  return sameBytes(one.rgba, other.rgba) ? "drawn_on" : "changed";
}

function blank({ width, height, rgba }: Bitmap, box: Box, scale: number): void {
  const from = (points: number): number => Math.max(0, Math.floor(points * scale) - BLEED);
  const to = (points: number, limit: number): number => Math.max(0, Math.min(limit, Math.ceil(points * scale) + BLEED));
  for (let y = from(box.top); y < to(box.bottom, height); y++) {
    rgba.fill(0, 4 * (y * width + from(box.left)), 4 * (y * width + to(box.right, width)));
  }
}
