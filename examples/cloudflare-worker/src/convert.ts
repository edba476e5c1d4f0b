import type { R2Bucket, R2ObjectBody } from "@cloudflare/workers-types";
import { PdfError } from "pdfglean";
import { toMarkdown } from "./markdown.ts";

export interface Env {
  PDFS: R2Bucket;
  MARKDOWN: R2Bucket;
}

/** Safe to run twice, or twice at once: the output's name is fixed, and it notes which upload it came from. */
export async function convert(key: string, { PDFS, MARKDOWN }: Env): Promise<void> {
  const pdf = await PDFS.get(key);
  if (!pdf) return;
  const converted = `converted/${key}.md`;
  const unreadable = `unreadable/${key}.json`;
  if ((await MARKDOWN.head(converted))?.customMetadata?.source === pdf.etag) return pdf.body.cancel();

  const outcome = await read(pdf);
  const [target, stale] = outcome.readable ? [converted, unreadable] : [unreadable, converted];
  await MARKDOWN.delete(stale);
  await MARKDOWN.put(target, outcome.body, { customMetadata: { source: pdf.etag } });
  // This output may have replaced that of a newer upload. The retry converts the newer one again.
  if ((await PDFS.head(key))?.etag !== pdf.etag) throw new Error(`${key} changed while it was converted.`);
}

/** A `PdfError` is the file's doing and would come again, so it is an outcome. Any other error is worth a retry. */
async function read(pdf: R2ObjectBody): Promise<{ readable: boolean; body: string }> {
  try {
    return { readable: true, body: await toMarkdown(pdf) };
  } catch (error) {
    if (!(error instanceof PdfError)) throw error;
    return { readable: false, body: JSON.stringify({ code: error.code, message: error.message }) };
  }
}
