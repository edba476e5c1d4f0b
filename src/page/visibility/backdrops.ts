import { type Box, heightOf, intersection, union, widthOf } from "../../core/geometry.ts";
import { keepBlank, Resident } from "../../core/resident.ts";
import type { Color } from "../../model/page-content.ts";
import type { PageProbe } from "../../model/page-probe.ts";
import type { PageText } from "./page-text.ts";
import type { Patch } from "./paint.ts";
import { Shot, toPixels } from "./pixels.ts";

/** A picture of more pixels would take seconds to decode. A page of A3 at 600 dpi has 70 million. */
export const MOST_DECODED = 100_000_000;
/** Pictures that get a thumbnail on one page. Text on more is rendered, many lines at a time. */
const MOST_BACKDROPS = 6;
/** Pixels to the point, and in all: on a whole page, a line of text is then three pixels high. */
const THUMBNAIL = { scale: 1, pixels: 60_000 };
/** Text stands out from a part of a thumbnail that differs by this much, of 255. Its pixels are averages. */
const CLEAR = 48;
/** Where text takes less than this share of a picture's height, the rest need not be drawn. */
const CAPTION = 0.5;

/** The pictures that text lies on. Their thumbnails spare nearly all such text a trial render. */
export class Backdrops extends Resident {
  static {
    keepBlank(Backdrops);
  }

  readonly #text: PageText;
  readonly #probe: PageProbe;
  readonly #shots = new Map<Patch, Shot>();

  constructor(text: PageText, probe: PageProbe) {
    super();
    this.#text = text;
    this.#probe = probe;
  }

  /** Whether some of the picture within the area is so like the ink that text may be lost on it. */
  mayHide(picture: Patch, area: Box, ink: Color): boolean {
    let shot = this.#shots.get(picture);
    if (!shot) {
      if (this.#shots.size >= MOST_BACKDROPS) return true;
      if (this.#probe.pixelsOf(picture.order) > MOST_DECODED) {
        this.#text.giveUp();
        return false;
      }
      this.#text.checkpoint();
      shot = this.#thumbnailOf(picture);
      this.#shots.set(picture, shot);
    }
    return shot.unlike(ink, area, CLEAR) < 1;
  }

  #thumbnailOf(picture: Patch): Shot {
    const fitting = Math.sqrt(THUMBNAIL.pixels / ((widthOf(picture) + 1) * (heightOf(picture) + 1)));
    const scale = Math.min(THUMBNAIL.scale, fitting);
    const whole = toPixels(picture, scale);
    const lines = this.#text.near(picture);
    const { top, bottom } = toPixels(lines.reduce<Box>(union, lines[0] ?? picture), scale);
    const rows = intersection(whole, { left: whole.left, top: top - 1, right: whole.right, bottom: bottom + 1 });
    const isCaption = heightOf(rows) < CAPTION * heightOf(whole);
    const strip = isCaption ? this.#probe.renderRows(picture.order, rows, scale) : undefined;
    if (strip) return new Shot(strip, rows, scale);
    return new Shot(this.#probe.renderAlone(picture.order, whole, scale), whole, scale);
  }
}
