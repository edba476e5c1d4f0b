import type { Checkpoint } from "../../core/deadline.ts";
import type { Box } from "../../core/geometry.ts";
import { keepBlank, Resident } from "../../core/resident.ts";
import type { Shape } from "../../model/page-content.ts";
import { type Line, mirror, typicalSize } from "../text/lines.ts";
import { chartFinder } from "./charts.ts";
import { findRules, type Rules, withBordersAsLines } from "./rules.ts";

/** What is drawn on a page. Its rules and charts are worked out once, and only if a table asks. */
export class Drawing extends Resident {
  static {
    keepBlank(Drawing);
  }

  readonly shapes: readonly Shape[];
  /** Of the page's ordinary text. */
  readonly em: number;
  readonly #checkpoint: Checkpoint;
  #rules: Rules | undefined;
  #isChart: ((box: Box) => boolean) | undefined;

  constructor(shapes: readonly Shape[], lines: readonly Line[], rightToLeft: boolean, checkpoint: Checkpoint) {
    super();
    this.em = typicalSize(lines);
    const plain = withBordersAsLines(shapes, this.em);
    this.shapes = rightToLeft ? plain.map(mirror) : plain;
    this.#checkpoint = checkpoint;
  }

  get rules(): Rules {
    this.#rules ??= findRules(this.shapes, this.em, this.#checkpoint);
    return this.#rules;
  }

  isChart(box: Box): boolean {
    this.#isChart ??= chartFinder(this.shapes, this.em);
    return this.#isChart(box);
  }
}
