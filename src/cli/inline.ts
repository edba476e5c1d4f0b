import { type InlineImageMode, renderInlineImages, resolveInlineImageProtocol } from "../terminal/inline-images.ts";
import type { Flags } from "./flags.ts";
import { warn } from "./output.ts";
import { clearProgress } from "./progress.ts";

export function wantsInline({ inline = "none" }: Flags): boolean {
  return inline !== "none";
}

export function canShow(mode: InlineImageMode): boolean {
  return resolveInlineImageProtocol({ mode, env: process.env, stdout: process.stdout }) !== "none";
}

export function showPages(flags: Flags, pages: readonly { page: number; bytes: Uint8Array }[]): void {
  const images = pages.map(({ page, bytes }) => ({ data: bytes, name: `page-${page}.png`, label: `Page ${page}` }));
  clearProgress();
  const mode = flags.inline ?? "auto";
  if (renderInlineImages({ images, mode, env: process.env, stdout: process.stdout }).rendered < images.length) {
    warn(flags, "No image was shown: --inline needs a terminal that speaks kitty's or iTerm's image protocol.");
  }
}
