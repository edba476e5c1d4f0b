import { printable } from "./printable.ts";

export type InlineImageProtocol = "none" | "kitty" | "iterm";
export type InlineImageMode = InlineImageProtocol | "auto";

export interface InlineImage {
  /** A PNG. */
  data: Uint8Array;
  name: string;
  /** A line printed above the image, in place of its name. */
  label?: string;
}

export interface InlineImageTarget {
  mode: InlineImageMode;
  /** `process.env`, from which `auto` learns which terminal this is. */
  env: Record<string, string | undefined>;
  stdout: { write(chunk: string | Uint8Array): unknown; isTTY?: boolean; columns?: number };
}

/** Wide enough to read a page, and short of filling a wide window with its top third. */
const MOST_COLUMNS = 80;
/** The most base64 that kitty takes in one escape sequence. */
const KITTY_CHUNK = 4096;

/** How to show images on this terminal; `none` when the stream is not one. */
export function resolveInlineImageProtocol({ mode, env, stdout }: InlineImageTarget): InlineImageProtocol {
  if (!stdout.isTTY) return "none";
  if (mode !== "auto") return mode;
  const names = `${env.TERM_PROGRAM} ${env.TERM}`;
  if (/wezterm/i.test(names) || env.WEZTERM_EXECUTABLE) return "iterm";
  if (/kitty|ghostty|konsole/i.test(names) || env.KITTY_WINDOW_ID || env.KONSOLE_VERSION) return "kitty";
  return /iterm/i.test(names) || env.ITERM_SESSION_ID ? "iterm" : "none";
}

/** Shows PNGs in the terminal, and writes nothing where that cannot be done. */
export function renderInlineImages(options: InlineImageTarget & { images: readonly InlineImage[] }): {
  rendered: number;
  protocol: InlineImageProtocol;
} {
  const { images, stdout } = options;
  const protocol = resolveInlineImageProtocol(options);
  if (protocol === "none") return { rendered: 0, protocol };
  const columns = Math.min(stdout.columns || MOST_COLUMNS, MOST_COLUMNS);
  const encode = protocol === "kitty" ? forKitty : forIterm;
  for (const image of images) stdout.write(`${printable(image.label ?? image.name)}\n${encode(image, columns)}\n`);
  return { rendered: images.length, protocol };
}

// A terminal's runtime has `Buffer`. With `toBase64`, every import of the package would load fflate.
function forKitty({ data }: InlineImage, columns: number): string {
  const payload = Buffer.from(data).toString("base64");
  let sequences = "";
  for (let at = 0; at < payload.length; at += KITTY_CHUNK) {
    // Transmit and show (a=T) a PNG (f=100). Without q=2 the terminal's reply would land in the shell's input.
    const keys = at === 0 ? `a=T,f=100,q=2,c=${columns},` : "";
    const more = Number(at + KITTY_CHUNK < payload.length);
    sequences += `\x1b_G${keys}m=${more};${payload.slice(at, at + KITTY_CHUNK)}\x1b\\`;
  }
  return sequences;
}

function forIterm({ data, name }: InlineImage, columns: number): string {
  const keys = `name=${Buffer.from(name).toString("base64")};size=${data.length};width=${columns};inline=1`;
  return `\x1b]1337;File=${keys}:${Buffer.from(data).toString("base64")}\x07`;
}
