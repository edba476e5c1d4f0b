import type { TextRun } from "../model/page-content.ts";
import type { ActualText } from "./actual-text.ts";
import type { Pointer } from "./bindings.ts";
import type { Letter } from "./letter.ts";
import type { Matrix } from "./matrix.ts";
import type { Typeface } from "./typeface.ts";

/** A text object, as drawn. */
export interface DrawnText {
  run: TextRun;
  typeface: Typeface;
  /** From text space to the displayed page. */
  matrix: Matrix;
  /** The em in text space. */
  fontSize: number;
  /** Its font size is zero, so that all its letters stand on one spot. */
  sizeless: boolean;
  letters: Letter[];
  /** Where the letters stand: see `positionsOf` and `kerningsOf`. */
  positions: Pointer;
  kernings: Pointer;
  /** It draws nothing but white space. */
  blank: boolean;
  /** Each letter is one character. */
  single: boolean;
  actualText: ActualText | null;
  /** Level but drawn from right to left, as OCR programs draw Arabic and Hebrew. */
  mirrored: boolean;
}
