import { mix, SEED } from "../core/hash.ts";
import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";

/** Returns the size of the data, and fills a buffer of just that size. With any other it copies nothing, or traps. */
type Reader = (image: Pointer, buffer: Pointer, size: number) => number;

/** Of the bytes that the file stores. */
export function hashStored(instance: Instance, image: Pointer): number {
  return hashData(instance, image, instance.api.FPDFImageObj_GetImageDataRaw);
}

/** Of the samples, which are the same under any compression that loses nothing. */
export function hashUnpacked(instance: Instance, image: Pointer): number {
  return hashData(instance, image, instance.api.FPDFImageObj_GetImageDataDecoded);
}

function hashData(instance: Instance, image: Pointer, read: Reader): number {
  const size = read(image, 0, 0);
  const buffer = instance.allocate(size + 4);
  instance.view.setUint32(buffer + size, 0);
  read(image, buffer, size);
  const words = new Int32Array(instance.bytes.buffer, buffer, (size + 3) >>> 2);
  let hash = SEED;
  for (let at = 0; at < words.length; at++) hash = mix(hash, words[at]);
  instance.api.free(buffer);
  return hash;
}
