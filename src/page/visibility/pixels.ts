import type { Bitmap } from "../../core/bitmap.ts";
import { areaOf, type Box, intersection, overlaps, union } from "../../core/geometry.ts";
import { keepBlank, Resident } from "../../core/resident.ts";
import type { Color, Picture } from "../../model/page-content.ts";
import type { Omissions, PageProbe } from "../../model/page-probe.ts";
import { contrast, lightness, lightnessOf, strength } from "./color.ts";
import type { PageText, Stretch } from "./page-text.ts";

/** Enough for the stem of a letter to fill a pixel. */
const PIXELS_PER_EM = 14;
/** Below this, a letter that is there may leave no trace. */
const LEAST_PIXELS_PER_EM = 6;
const LARGEST_SCALE = 8;
const MOST_PIXELS_A_WINDOW = 1_000_000;
/** Square points that a window may gain besides the line that joins it, so that the page between lines is not drawn. */
const MOST_WASTE = 20_000;
/**
 * Scaling a picture costs far more than walking a light page, so labels on pictures get tighter windows, up to so many.
 * A picture of more pixels may not stay decoded from one render to the next.
 */
const TIGHT = { waste: 500, windows: 16, pixels: 2_000_000 };
/** Each render walks all the page's objects and annotations, so the heavier the page, the fewer it gets. */
const RENDERS = { most: 160, work: 400_000 };
/** Painting the whole page once takes as long as drawing this many small objects. */
const PAGE_FILL_WEIGHT = 50;

/** Lightness, of 255. */
export interface Tones {
  darkest: number;
  lightest: number;
}

/** A bitmap, its pixels to the point, and the place of its corner on the page in those pixels. */
export interface Raster extends Bitmap {
  left: number;
  top: number;
  scale: number;
}

const FULL_RANGE: Tones = { darkest: 0, lightest: 0xff };

/** A part of the page to render, and the text in it that is in question. */
export interface Window<T> {
  area: Box;
  scale: number;
  members: T[];
  /** The share of a render that it counts as, where it is one piece of a larger window. */
  share?: number;
}

/** Gathers lines that lie close together. Text too small for its window is left out. */
export function planWindows<T extends { stretch: Stretch }>(
  members: readonly T[],
  page: Box,
  waste: number = MOST_WASTE,
): Window<T>[] {
  const windows: Window<T>[] = [];
  for (const member of members.toSorted((a: T, b: T): number => a.stretch.top - b.stretch.top)) {
    const { stretch } = member;
    const area = intersection(stretch, page);
    if (!(areaOf(area) > 0)) continue;
    const fitting = Math.sqrt(MOST_PIXELS_A_WINDOW / ((area.right - area.left + 1) * (area.bottom - area.top + 1)));
    const scale = Math.min(PIXELS_PER_EM / stretch.em, LARGEST_SCALE, fitting);
    if (stretch.em * scale < LEAST_PIXELS_PER_EM) continue;
    const last = windows.at(-1);
    const joined = last && { area: union(last.area, area), scale: Math.max(last.scale, scale) };
    const fits = joined && areaOf(joined.area) * joined.scale ** 2 <= MOST_PIXELS_A_WINDOW;
    const isNear = fits && areaOf(joined.area) - areaOf(last.area) - areaOf(area) < waste;
    if (isNear) Object.assign(last, joined).members.push(member);
    else windows.push({ area, scale, members: [member], share: 1 });
  }
  return windows;
}

/** The whole pixels that hold an area. */
export function toPixels({ left, top, right, bottom }: Box, scale: number): Box {
  const pixel = (points: number): number => Math.floor(points * scale);
  return { left: pixel(left), top: pixel(top), right: pixel(right) + 1, bottom: pixel(bottom) + 1 };
}

/** Takes trial renders of one page, up to a limit. */
export class Camera extends Resident {
  static {
    keepBlank(Camera);
  }

  /** Walking its objects costs little, so a render of a part counts as that part. */
  readonly isLight: boolean;
  readonly #probe: PageProbe;
  readonly #text: PageText;
  #rendersLeft: number;

  constructor(probe: PageProbe, text: PageText, paint: readonly Box[]) {
    super();
    let painted = 0;
    for (const box of paint) painted += areaOf(intersection(box, text.page));
    const weight = probe.weight + (PAGE_FILL_WEIGHT * painted) / areaOf(text.page);
    this.#probe = probe;
    this.#text = text;
    this.#rendersLeft = Math.min(RENDERS.most, RENDERS.work / weight);
    this.isLight = this.#rendersLeft === RENDERS.most;
  }

  /** Cuts a window that holds pictures into tighter ones, where those are quicker to draw. */
  tighten<T extends { stretch: Stretch }>(window: Window<T>): Window<T>[] {
    if (!this.isLight) return [window];
    const pictures = this.#text.content.pictures.filter((picture: Picture): boolean => overlaps(picture, window.area));
    const isLarge = ({ order }: Picture): boolean => this.#probe.pixelsOf(order) > TIGHT.pixels;
    if (pictures.length === 0 || pictures.some(isLarge)) return [window];
    const pieces = planWindows(window.members, this.#text.page, TIGHT.waste);
    if (pieces.length > TIGHT.windows) return [window];
    for (const piece of pieces) Object.assign(piece, { scale: window.scale, share: 1 / pieces.length });
    return pieces;
  }

  /** Whether another render is within the limit. */
  get hasRendersLeft(): boolean {
    return this.#rendersLeft >= 1;
  }

  shoot({ area, scale, share = 1 }: Omit<Window<unknown>, "members">, omissions: Omissions): Shot | undefined {
    this.#text.checkpoint();
    this.#rendersLeft -= share;
    if (this.#rendersLeft < 0) {
      this.#text.giveUp();
      return undefined;
    }
    const pixels = toPixels(area, scale);
    return new Shot(this.#probe.render(pixels, scale, omissions), pixels, scale);
  }
}

/** A trial render, addressed in the page's points. */
export class Shot extends Resident {
  static {
    keepBlank(Shot);
  }

  readonly #bitmap: Bitmap;
  readonly #place: Box;
  readonly #scale: number;

  constructor(bitmap: Bitmap, place: Box, scale: number) {
    super();
    this.#bitmap = bitmap;
    this.#place = place;
    this.#scale = scale;
  }

  /** The largest difference from another shot of the same window, from 0 to 255. */
  change(other: Shot, box: Box): number {
    const [mine, theirs] = [this.#bitmap.rgba, other.#bitmap.rgba];
    const { width } = this.#bitmap;
    const { left, top, right, bottom } = this.#pixelsOf(box);
    let most = 0;
    for (let row = top; row < bottom; row++) {
      for (let at = (row * width + left) * 4, end = (row * width + right) * 4; at < end; at += 4) {
        const moved = strength(mine[at] - theirs[at], mine[at + 1] - theirs[at + 1], mine[at + 2] - theirs[at + 2]);
        if (moved > most) most = moved;
      }
    }
    return most;
  }

  /** The share of pixels that differ from a colour by at least `least`. */
  unlike(color: Color, box: Box, least: number): number {
    const { width } = this.#bitmap;
    const { left, top, right, bottom } = this.#pixelsOf(box);
    let unlike = 0;
    for (let row = top; row < bottom; row++) {
      for (let at = (row * width + left) * 4, end = (row * width + right) * 4; at < end; at += 4) {
        if (contrast(this.#color(at), color) >= least) unlike++;
      }
    }
    return unlike / ((right - left) * (bottom - top));
  }

  colorAt(x: number, y: number): Color {
    const { width, height } = this.#bitmap;
    const column = Math.max(0, Math.min(width - 1, Math.floor(x * this.#scale - this.#place.left)));
    const row = Math.max(0, Math.min(height - 1, Math.floor(y * this.#scale - this.#place.top)));
    return this.#color((row * width + column) * 4);
  }

  /** Its pixels, for a check that reads too many to ask for each. */
  get raster(): Raster {
    const { width, height, rgba } = this.#bitmap;
    return { width, height, rgba, left: this.#place.left, top: this.#place.top, scale: this.#scale };
  }

  /** The commonest colour. */
  colorIn(box: Box): Color {
    const counts = new Map<Color, number>();
    let [commonest, most] = [0, 0];
    this.#eachRow(box, (from: number, to: number): void => {
      for (let at = from; at < to; at += 4) {
        const color = this.#color(at);
        const count = (counts.get(color) ?? 0) + 1;
        counts.set(color, count);
        if (count > most) [commonest, most] = [color, count];
      }
    });
    return commonest;
  }

  /** The range of lightness in the box, or as much of it as reaches beyond `enough` at both ends. */
  tones(box: Box, enough: Tones = FULL_RANGE): Tones {
    const { width, rgba } = this.#bitmap;
    const { left, top, right, bottom } = this.#pixelsOf(box);
    let darkest = 0xff;
    let lightest = 0;
    for (let row = top; row < bottom && !(darkest < enough.darkest && lightest > enough.lightest); row++) {
      for (let at = (row * width + left) * 4, end = (row * width + right) * 4; at < end; at += 4) {
        const light = lightnessOf(rgba[at], rgba[at + 1], rgba[at + 2]);
        if (light < darkest) darkest = light;
        if (light > lightest) lightest = light;
      }
    }
    return { darkest, lightest };
  }

  /** The share of rows in which lightness spans at least `least`. Letters do that, and a level rule does not. */
  detail(box: Box, least: number): number {
    let [rows, busy] = [0, 0];
    this.#eachRow(box, (from: number, to: number): void => {
      let [darkest, lightest] = [0xff, 0];
      for (let at = from; at < to; at += 4) {
        const light = lightness(this.#color(at));
        darkest = Math.min(darkest, light);
        lightest = Math.max(lightest, light);
      }
      rows++;
      if (lightest - darkest >= least) busy++;
    });
    return busy / rows;
  }

  /** The share of pixels whose lightness differs by at least `least` from the next one's. */
  edges(box: Box, least: number): number {
    let [pixels, edges] = [1, 0];
    const { width, rgba } = this.#bitmap;
    const { left, top, right, bottom } = this.#pixelsOf(box);
    for (let row = top; row < bottom; row++) {
      let at = (row * width + left) * 4;
      let before = lightnessOf(rgba[at], rgba[at + 1], rgba[at + 2]);
      for (const end = (row * width + right - 1) * 4; at < end; pixels++) {
        at += 4;
        const light = lightnessOf(rgba[at], rgba[at + 1], rgba[at + 2]);
        if (Math.abs(light - before) >= least) edges++;
        before = light;
      }
    }
    return edges / pixels;
  }

  #color(at: number): Color {
    const { rgba } = this.#bitmap;
    return ((rgba[at] << 24) | (rgba[at + 1] << 16) | (rgba[at + 2] << 8) | 0xff) >>> 0;
  }

  /** Gives the byte range of each row of the box. */
  #eachRow(box: Box, use: (from: number, to: number) => void): void {
    const { width } = this.#bitmap;
    const { left, top, right, bottom } = this.#pixelsOf(box);
    for (let row = top; row < bottom; row++) use((row * width + left) * 4, (row * width + right) * 4);
  }

  /** At least one pixel. */
  #pixelsOf(box: Box): Box {
    const { width, height } = this.#bitmap;
    const pixel = (points: number, origin: number, least: number, most: number): number =>
      Math.max(least, Math.min(most, Math.round(points * this.#scale - origin)));
    const left = pixel(box.left, this.#place.left, 0, width - 1);
    const right = pixel(box.right, this.#place.left, left + 1, width);
    const top = pixel(box.top, this.#place.top, 0, height - 1);
    const bottom = pixel(box.bottom, this.#place.top, top + 1, height);
    return { left, top, right, bottom };
  }
}
