import { deflateSync } from "node:zlib";

export interface RawPage {
  /** A content stream. `/F1` is Helvetica, `/F2` Helvetica-Bold, `/F3` Times and `/F4` Courier. */
  content: string;
  size?: [number, number];
  /** More entries for the page's dictionary, and for its resources. */
  entries?: string;
  resources?: string;
}

export interface RawExtras {
  /** Objects of the test's own, numbered from 1. */
  objects?: (string | Buffer)[];
  catalog?: string;
  trailer?: string;
}

const FONTS = ["Helvetica", "Helvetica-Bold", "Times-Roman", "Courier"]
  .map((name, i) => `/F${i + 1} << /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`)
  .join(" ");

export function stream(content: string | Buffer, entries = "") {
  const data = deflateSync(typeof content === "string" ? Buffer.from(content, "latin1") : content);
  const head = `<< /Length ${data.length} /Filter /FlateDecode ${entries} >>\nstream\n`;
  return Buffer.concat([Buffer.from(head), data, Buffer.from("\nendstream")]);
}

/** One line of text, with y from the bottom as in PDF. */
export const show = (text: string, x = 72, y = 720, size = 11, font = "F1") =>
  `BT /${font} ${size} Tf ${x} ${y} Td (${text.replace(/[\\()]/g, "\\$&")}) Tj ET\n`;

/** A PDF written operator by operator, for tests that need exact content. */
export function rawPdf(pages: (string | RawPage)[], extras: RawExtras = {}) {
  const objects = [...(extras.objects ?? [])];
  const tree = objects.length + pages.length * 2 + 1;
  const kids = pages.map((given) => {
    const {
      content,
      size = [612, 792],
      entries = "",
      resources = "",
    } = typeof given === "string" ? { content: given } : given;
    const contents = objects.push(stream(content));
    const dictionary = `/MediaBox [0 0 ${size.join(" ")}] /Contents ${contents} 0 R /Resources << /Font << ${FONTS} >> ${resources} >>`;
    return `${objects.push(`<< /Type /Page /Parent ${tree} 0 R ${dictionary} ${entries} >>`)} 0 R`;
  });
  objects.push(`<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`);
  objects.push(`<< /Type /Catalog /Pages ${tree} 0 R ${extras.catalog ?? ""} >>`);

  const parts = [Buffer.from("%PDF-1.7\n")];
  let offset = parts[0].length;
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, body] of objects.entries()) {
    const bytes = typeof body === "string" ? Buffer.from(body, "latin1") : body;
    const part = Buffer.concat([Buffer.from(`${index + 1} 0 obj\n`), bytes, Buffer.from("\nendobj\n")]);
    table += `${String(offset).padStart(10, "0")} 00000 n \n`;
    offset += part.length;
    parts.push(part);
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root ${objects.length} 0 R ${extras.trailer ?? ""} >>`;
  return new Uint8Array(Buffer.concat([...parts, Buffer.from(`${table}${trailer}\nstartxref\n${offset}\n%%EOF\n`)]));
}

/** `count` pages, each with a line of its own. */
export const numberedPdf = (count: number) =>
  rawPdf(
    Array.from({ length: count }, (_, i) => show(`Sheet ${i + 1} says ${"abcdefghij"[i % 10].repeat(5)}.`, 72, 400)),
  );
