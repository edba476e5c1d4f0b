import type { Figure } from "../../../page/figures/figure.ts";
import type { SeenPage } from "../../../page/visibility/page.ts";
import { hasGibberishLayer } from "./layer.ts";

type Seen = Pick<SeenPage, "content" | "figures" | "imageReason" | "transcribed">;

/** A layer of no more glyphs is a Bates number or a title, and leaves the page unread. */
const LONGEST_STAMP = 40;

/** What OCR should read: the whole page, or those of its figures that may hold words. */
export function findTargets({ content, figures, imageReason, transcribed }: Seen): "page" | Figure[] {
  if (imageReason === "unreadable_text") return "page";
  const isStamp = imageReason === "scan" && content.glyphs.count <= LONGEST_STAMP;
  if (transcribed) return isStamp || hasGibberishLayer(content) ? "page" : [];
  if (imageReason === "scan") return "page";
  return figures.filter(({ kind }: Figure): boolean => kind === "picture" || kind === "lettering");
}
