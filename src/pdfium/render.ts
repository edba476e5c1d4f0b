import type { Bitmap, RenderJob } from "../core/bitmap.ts";
import { withWidgets } from "./appearances.ts";
import { damagedPage, type LoadedPage } from "./page.ts";

const FORMAT_OPAQUE = 3;
const FORMAT_WITH_ALPHA = 4;
const DRAW_ANNOTATIONS = 0x01;
const RGB_BYTE_ORDER = 0x10;
/** Keeps decoded images from piling up in memory over a document's pages. */
const LIMIT_IMAGE_CACHE = 0x200;

/** Draws the page and lends its pixels to `use`. They lie in the engine's memory, and are gone when it returns. */
export function renderPage<T>(page: LoadedPage, job: RenderJob, use: (bitmap: Bitmap) => T): T {
  const { instance, handle, form } = page;
  const { api } = instance;
  const size = job.width * job.height * 4;
  const pixels = instance.allocate(size);
  instance.bytes.fill(job.transparent ? 0 : 0xff, pixels, pixels + size);
  const format = job.transparent ? FORMAT_WITH_ALPHA : FORMAT_OPAQUE;
  const bitmap = api.FPDFBitmap_CreateEx(job.width, job.height, format, pixels, job.width * 4);
  if (bitmap === 0) throw damagedPage(page.number);

  const { left, top, width, height } = job.page;
  const flags = DRAW_ANNOTATIONS | RGB_BYTE_ORDER | LIMIT_IMAGE_CACHE;
  const draw = (): void => api.FPDF_RenderPageBitmap(bitmap, handle, left, top, width, height, job.quarterTurns, flags);
  if (job.forms && !form) withWidgets(page, draw);
  else draw();
  if (job.forms && form) api.FPDF_FFLDraw(form, bitmap, handle, left, top, width, height, job.quarterTurns, flags);
  api.FPDFBitmap_Destroy(bitmap);

  const result = use({ width: job.width, height: job.height, rgba: instance.bytes.subarray(pixels, pixels + size) });
  api.free(pixels);
  return result;
}
