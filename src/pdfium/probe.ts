import { type Bitmap, copyBitmap } from "../core/bitmap.ts";
import { type Box, heightOf, intersection, widthOf } from "../core/geometry.ts";
import { keepBlank, Resident } from "../core/resident.ts";
import type { Picture, TextRun } from "../model/page-content.ts";
import type { Effects, Omissions, PageProbe } from "../model/page-probe.ts";
import type { Pointer } from "./bindings.ts";
import { type ClipPath, readClipPath, surrounds } from "./clips.ts";
import { hasShape } from "./fonts.ts";
import { hashStored, hashUnpacked } from "./image-hash.ts";
import type { Instance } from "./instance.ts";
import type { LoadedPage } from "./page.ts";
import { fillOf, haveSameEffects } from "./page-object.ts";
import type { PageObjects } from "./read-objects.ts";
import { renderPage } from "./render.ts";

const UNCLIPPED: readonly ClipPath[] = [];
const PLAIN: Effects = { clip: undefined, shaped: false, blended: false, group: undefined, formFill: undefined };
const SCAN_FILTER = /^(?:DCT|JPX|JBIG2|CCITT|CCF)/;
/** PDFium parses each annotation again for each render. */
const ANNOTATION_WEIGHT = 50;
const OPAQUE_BLACK = 0x000000ff;
/** `OC` in UTF-16 with its terminator: the tag of content that belongs to a layer. */
const LAYER_TAG = { bytes: 6, letters: 0x0043004f };

/** To unpack a larger picture would take much of the memory of an edge function. */
const MOST_UNPACKED = 4_000_000;

const MOST_THUMBNAILS = 16;
const thumbnails = new WeakMap<Instance, Map<string, Bitmap>>();
/** The digests of the pictures of which some rows were drawn. */
const cropped = new WeakMap<Instance, Set<number>>();

export class Probe extends Resident implements PageProbe {
  static {
    keepBlank(Probe);
  }

  readonly weight: number;
  readonly #page: LoadedPage;
  readonly #objects: PageObjects;
  readonly #runs: readonly TextRun[];
  readonly #forms = new Map<number, Effects>();
  /** Objects share their marks and clipping paths, so each is read once. */
  readonly #layers = new Map<Pointer, boolean>();
  readonly #clips = new Map<Pointer, ClipPath>();
  #repeats: number[] | undefined;
  #lastOrder: number | undefined;
  #lastEffects = PLAIN;

  constructor(page: LoadedPage, objects: PageObjects, runs: readonly TextRun[]) {
    super();
    this.#page = page;
    this.#objects = objects;
    this.#runs = runs;
    this.weight = objects.handles.length + ANNOTATION_WEIGHT * page.instance.api.FPDFPage_GetAnnotCount(page.handle);
  }

  effectsOf(order: number): Effects {
    const { api, view } = this.#page.instance;
    const { handles, containers } = this.#objects;
    const last = this.#lastOrder;
    if (
      last === undefined ||
      containers[order] !== containers[last] ||
      !haveSameEffects(view, handles[order], handles[last])
    ) {
      const blended = api.FPDFPageObj_HasTransparency(handles[order]) !== 0;
      this.#lastEffects = this.#combine(order, blended, this.#layerOf(order));
      this.#lastOrder = order;
    }
    return this.#lastEffects;
  }

  mayCut(order: number, box: Box): boolean {
    for (let at = order; at !== 0; at = this.#objects.containers[at].order) {
      if (this.#clipsOf(at).some(({ outlines }: ClipPath): boolean => !!outlines && !surrounds(outlines, box)))
        return true;
    }
    return false;
  }

  pixelsOf(order: number): number {
    const { instance } = this.#page;
    const { api, scratch } = instance;
    const known = api.FPDFImageObj_GetImagePixelSize(this.#objects.handles[order], scratch, scratch + 4);
    return known ? instance.int(0) * instance.int(1) : 0;
  }

  compressedBytesOf(order: number): number {
    const { api } = this.#page.instance;
    const image = this.#objects.handles[order];
    return api.FPDFImageObj_GetImageFilterCount(image) > 0 ? api.FPDFImageObj_GetImageDataRaw(image, 0, 0) : 0;
  }

  digestOf(order: number): number {
    const staysPacked = this.pixelsOf(order) > MOST_UNPACKED || this.isScanFormat(order);
    return (staysPacked ? hashStored : hashUnpacked)(this.#page.instance, this.#objects.handles[order]);
  }

  isScanFormat(order: number): boolean {
    return SCAN_FILTER.test(this.#lastFilterOf(order));
  }

  #lastFilterOf(order: number): string {
    const { instance } = this.#page;
    const image = this.#objects.handles[order];
    const last = instance.api.FPDFImageObj_GetImageFilterCount(image) - 1;
    return instance.readUtf8((buffer, size) => instance.api.FPDFImageObj_GetImageFilter(image, last, buffer, size));
  }

  canDraw(order: number, code: number): boolean {
    return hasShape(this.#page.instance, this.#objects.handles[order], code);
  }

  render(area: Box, scale: number, { objects = [], repeats, text }: Omissions): Bitmap {
    const page = this.#page;
    const orders = objects.concat(repeats ? this.#findRepeats() : [], text ? this.#objects.textOrders : []);
    const [width, height] = [Math.round(page.width * scale), Math.round(page.height * scale)];
    const job = {
      width: widthOf(area),
      height: heightOf(area),
      page: { left: -area.left, top: -area.top, width, height },
      quarterTurns: 0,
      transparent: false,
      forms: true,
    };
    this.#setActive(orders, false);
    page.instance.api.setDraft(1);
    const bitmap = renderPage(page, job, copyBitmap);
    page.instance.api.setDraft(0);
    this.#setActive(orders, true);
    return bitmap;
  }

  renderAlone(order: number, area: Box, scale: number): Bitmap {
    const { instance, number } = this.#page;
    const { pictures } = this.#objects;
    const known = thumbnails.get(instance) ?? new Map<string, Bitmap>();
    thumbnails.set(instance, known);
    const picture = pictures.find((each: Picture): boolean => each.order === order);
    const content =
      picture?.kind === "image" ? hashStored(instance, this.#objects.handles[order]) : `${number} ${order}`;
    const key = JSON.stringify([content, { ...picture, order: 0 }, area, scale]);
    let thumbnail = known.get(key);
    if (!thumbnail) {
      thumbnail = this.#renderOnly(order, area, scale);
      if (known.size >= MOST_THUMBNAILS) known.clear();
      known.set(key, thumbnail);
    }
    return thumbnail;
  }

  renderRows(order: number, area: Box, scale: number): Bitmap | undefined {
    if (!this.#lastFilterOf(order).startsWith("DCT")) return undefined;
    const { instance } = this.#page;
    const digests = cropped.get(instance) ?? new Set<number>();
    const digest = hashStored(instance, this.#objects.handles[order]);
    if (digests.has(digest)) return undefined;
    cropped.set(instance, digests.add(digest));
    instance.cacheImages(false);
    const rows = this.#renderOnly(order, area, scale);
    instance.cacheImages(true);
    return rows;
  }

  #renderOnly(order: number, area: Box, scale: number): Bitmap {
    const { shapes, pictures } = this.#objects;
    const objects: number[] = [];
    for (const other of [...shapes, ...pictures]) if (other.order !== order) objects.push(other.order);
    return this.render(area, scale, { objects, text: true });
  }

  #setActive(orders: readonly number[], active: boolean): void {
    const { api } = this.#page.instance;
    for (const order of orders) api.FPDFPageObj_SetIsActive(this.#objects.handles[order], Number(active));
  }

  #findRepeats(): number[] {
    if (!this.#repeats) {
      const read = new Set(this.#runs.map((run: TextRun): number => run.order));
      this.#repeats = this.#objects.textOrders.filter((order: number): boolean => !read.has(order));
    }
    return this.#repeats;
  }

  #combine(order: number, blended: boolean, group: number | undefined): Effects {
    const outer = this.#formEffects(this.#objects.containers[order].order);
    const paths = this.#clipsOf(order);
    if (paths.length === 0 && !blended && group === undefined) return outer;
    let { clip, shaped } = outer;
    for (const { bounds, outlines } of paths) {
      clip = clip ? intersection(clip, bounds) : bounds;
      shaped ||= outlines !== undefined;
    }
    return {
      clip,
      shaped,
      blended: blended || outer.blended,
      group: group ?? outer.group,
      formFill: outer.formFill,
    };
  }

  #formEffects(order: number): Effects {
    if (order === 0) return PLAIN;
    let effects = this.#forms.get(order);
    if (!effects) {
      const { instance } = this.#page;
      const form = this.#objects.handles[order];
      const mayVanish = instance.api.FPDFPageObj_HasTransparency(form) !== 0 || this.#page.mayHaveFormLayers();
      effects = this.#combine(order, false, mayVanish ? -order : this.#layerOf(order));
      const fill = fillOf(instance.view, form);
      if (fill !== OPAQUE_BLACK) {
        const { clip, shaped, blended, group } = effects;
        effects = { clip, shaped, blended, group, formFill: fill };
      }
      this.#forms.set(order, effects);
    }
    return effects;
  }

  #layerOf(order: number): Pointer | undefined {
    const { instance } = this.#page;
    const { api, scratch } = instance;
    const object = this.#objects.handles[order];
    for (let index = api.FPDFPageObj_CountMarks(object) - 1; index >= 0; index--) {
      const mark = api.FPDFPageObj_GetMark(object, index);
      let isLayer = this.#layers.get(mark);
      if (isLayer === undefined) {
        const named = api.FPDFPageObjMark_GetName(mark, scratch + 4, LAYER_TAG.bytes, scratch) !== 0;
        isLayer = named && instance.int(0) === LAYER_TAG.bytes && instance.int(1) === LAYER_TAG.letters;
        this.#layers.set(mark, isLayer);
      }
      if (isLayer) return mark;
    }
    return undefined;
  }

  /** PDFium has already dropped a rectangular clip that holds the whole object. */
  #clipsOf(order: number): readonly ClipPath[] {
    const { instance } = this.#page;
    const { api } = instance;
    const clip = api.FPDFPageObj_GetClipPath(this.#objects.handles[order]);
    const count = api.FPDFClipPath_CountPaths(clip);
    if (count <= 0) return UNCLIPPED;
    const paths: ClipPath[] = [];
    for (let index = count - 1; index >= 0; index--) {
      const first = api.FPDFClipPath_GetPathSegment(clip, index, 0);
      if (first === 0) continue;
      const path =
        this.#clips.get(first) ?? readClipPath(instance, clip, index, this.#objects.containers[order].toDisplay);
      this.#clips.set(first, path);
      paths.push(path);
    }
    return paths;
  }
}
