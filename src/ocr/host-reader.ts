import type { Checkpoint } from "../core/deadline.ts";
import { type Box, heightOf, widthOf } from "../core/geometry.ts";
import type { OcrWord } from "../core/ocr-engine.ts";
import type { Steps } from "../core/steps.ts";
import type { InkBlob } from "./blobs.ts";
import { moved } from "./boxes.ts";
import type { Direction } from "./direction.ts";
import { type Grey, turn } from "./grey.ts";
import { angleOfWords } from "./orientation.ts";
import type { CleanScan, Reader, Scan } from "./read-image.ts";
import type { Word } from "./word.ts";

/** Asks the host's engine once, with the image straightened. The order of its words tells which way is up. */
export function hostReader(ask: (image: Grey) => Steps<readonly OcrWord[]>, checkpoint: Checkpoint): Reader {
  let words: Word[] = [];
  let angle = 0;
  return {
    readsAnything: true,
    *findAngle({ image }: Scan, _: readonly InkBlob[], { skew }: Direction): Steps<number> {
      const level = skew === 0 ? image : turn(image, skew, checkpoint);
      words = (yield* ask(level))
        .map(({ text, box, confidence = 1 }: OcrWord): Word => ({ ...box, text: text.trim(), confidence }))
        .filter((word: Word): boolean => word.text !== "" && widthOf(word) > 0 && heightOf(word) > 0)
        .map((word: Word): Word => moved(word, -level.width / 2, -level.height / 2));
      angle = angleOfWords(words);
      return angle;
    },
    *read({ image }: CleanScan): Steps<Word[]> {
      yield;
      return words.map((word: Word): Word => moved(turnBack(word, angle), image.width / 2, image.height / 2));
    },
  };
}

function turnBack<T extends Box>(box: T, angle: number): T {
  if (angle === 0) return box;
  return turnBack({ ...box, left: box.top, top: -box.right, right: box.bottom, bottom: -box.left }, angle - 90);
}
