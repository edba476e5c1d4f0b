import { toBase64 } from "../../core/base64.ts";
import type { PdfImage } from "../../core/extraction.ts";
import type { Message } from "../../core/message.ts";
import type { AgentContent, ImageContent } from "../tools/types.ts";

/** A block of a message in Anthropic's form. */
export type MessageContentBlock =
  { type: "text"; text: string } | { type: "image"; source: { type: "base64"; media_type: "image/png"; data: string } };

type WithImages = {
  images: readonly Pick<PdfImage, "bytes" | "mimeType">[];
};

/** The text of an extraction, if it has any, its images, and then its warnings, which tell the model what is left out. */
export function toMessageContent(
  result: WithImages & { text: string; warnings?: readonly Message[] },
): MessageContentBlock[] {
  const texts = (text: string): AgentContent[] => (text ? [{ type: "text", text }] : []);
  const warnings =
    result.warnings?.map(({ message, problem = message }: Message): string => `Warning: ${problem}`) ?? [];
  return [...texts(result.text), ...imagesOf(result), ...texts(warnings.join("\n"))].map(toMessageBlock);
}

/** The images of an extraction as `data:` URLs. */
export function toDataUrls(result: WithImages): string[] {
  return imagesOf(result).map(toDataUrl);
}

export function toMessageBlock(part: AgentContent): MessageContentBlock {
  if (part.type === "text") return part;
  return { type: "image", source: { type: "base64", media_type: part.mimeType, data: part.data } };
}

export function toDataUrl({ mimeType, data }: ImageContent): string {
  return `data:${mimeType};base64,${data}`;
}

function imagesOf({ images }: WithImages): ImageContent[] {
  return images.map(({ bytes, mimeType }): ImageContent => ({ type: "image", data: toBase64(bytes), mimeType }));
}
