import { PdfError, type PdfErrorCode } from "pdfglean";
import { toMarkdown } from "./markdown.ts";

const STATUSES: Partial<Record<PdfErrorCode, number>> = {
  invalid_option: 400,
  page_range: 400,
  password: 403,
  input_too_large: 413,
};
const UNREADABLE = 422;

/** The body is the PDF. A password goes in a header, since URLs are logged. */
export async function answer(request: Request): Promise<Response> {
  if (request.method !== "POST") return new Response("POST a PDF.\n", { status: 405, headers: { allow: "POST" } });
  const length = request.headers.get("content-length");
  if (length === null) return new Response("Send a Content-Length.\n", { status: 411 });
  try {
    const markdown = await toMarkdown(
      { size: Number(length), arrayBuffer: (): Promise<ArrayBuffer> => request.arrayBuffer() },
      {
        password: request.headers.get("x-pdf-password") ?? undefined,
        pages: new URL(request.url).searchParams.get("pages") ?? undefined,
      },
    );
    return new Response(markdown, { headers: { "content-type": "text/markdown; charset=utf-8" } });
  } catch (error) {
    if (!(error instanceof PdfError)) throw error;
    return Response.json({ code: error.code, message: error.message }, { status: STATUSES[error.code] ?? UNREADABLE });
  }
}
