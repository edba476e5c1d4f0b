import type { Pointer } from "./bindings.ts";
import { type LoadedPage, withTextPage } from "./page.ts";

/** The page's text in PDFium's own order, with its marks for line ends and hyphens still in it. */
export function readRawText(page: LoadedPage): string {
  const { instance } = page;
  return withTextPage(page, (text: Pointer, count: number): string =>
    instance.readUtf16((buffer: Pointer): number =>
      buffer === 0 ? 2 * (count + 1) : 2 * instance.api.FPDFText_GetText(text, 0, count, buffer),
    ),
  );
}

export function readLabel({ instance, document, number }: LoadedPage): string | undefined {
  const label = instance.readUtf16((buffer: Pointer, size: number): number =>
    instance.api.FPDF_GetPageLabel(document, number - 1, buffer, size),
  );
  return label || undefined;
}
