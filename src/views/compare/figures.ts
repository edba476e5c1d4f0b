import { areaOf, intersection } from "../../core/geometry.ts";
import { groupBy } from "../../core/lists.ts";
import type { Block, FigureBlock } from "../../model/blocks.ts";
import type { Change, ChangeSide } from "../../model/comparison.ts";
import type { DocumentData, DocumentPage } from "../../model/document.ts";
import { withoutCommon } from "./asides.ts";
import { toChange } from "./changes.ts";
import { nameSection, regionsOf } from "./describe.ts";
import type { Scopes } from "./scopes.ts";
import type { Token } from "./tokens.ts";

/** Words under a mark that tell it from the same mark on another answer. */
const MOST_MARKED = 12;

export interface Figure {
  key: string;
  side: ChangeSide;
}

/** A figure that stands at the same place on several pages, as a logo does, is there once. */
export function readFigures({ pages }: DocumentData, tokens: readonly Token[], scopes: Scopes): Figure[] {
  const figures: Figure[] = [];
  const seen = new Map<string, number>();
  const marked = new MarkedWords(tokens);
  for (const [index, block] of pages.flatMap((page: DocumentPage): Block[] => page.blocks).entries()) {
    if (block.type !== "figure") continue;
    const { page, box, kind, fingerprint } = block;
    const words = kind === "mark" ? marked.under(block) : "";
    const key = `${fingerprint} ${words}`;
    const place = `${key} ${Math.round(box.left)} ${Math.round(box.top)}`;
    const isRepeat = (seen.get(place) ?? page) !== page;
    seen.set(place, page);
    if (isRepeat) continue;
    const text = words ? `[${kind} on “${words}”]` : `[${kind}]`;
    const section = nameSection(scopes.at(index, 0));
    figures.push({
      key,
      side: { ...section, pages: [page], regions: [{ page, box }], text, ranges: [[0, text.length]] },
    });
  }
  return figures;
}

class MarkedWords {
  readonly #tokens: readonly Token[];
  #byPage: Map<number, number[]> | undefined;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  under({ page, box }: FigureBlock): string {
    const words: string[] = [];
    for (const at of this.#onPage(page)) {
      const { kind, text, part } = this.#tokens[at];
      if (kind !== "word" || areaOf(intersection(part.block.box, box)) === 0) continue;
      const [{ box: word }] = regionsOf(this.#tokens, at, at + 1);
      if (2 * areaOf(intersection(word, box)) > areaOf(word) && words.push(text) === MOST_MARKED) break;
    }
    return words.join(" ");
  }

  #onPage(page: number): number[] {
    this.#byPage ??= groupBy(this.#tokens.keys(), (at: number): number => this.#tokens[at].part.block.page);
    return this.#byPage.get(page) ?? [];
  }
}

/** A figure that went and one that came under the same title are one that changed. */
export function compareFigures(before: readonly Figure[], after: readonly Figure[]): Change[] {
  const [gone, come] = withoutCommon(before, after, ({ key }: Figure): string => key);
  const titleOf = ({ side }: Figure): string => side.section?.title ?? "";
  const waiting = groupBy(come.toReversed(), titleOf);
  const changes = gone.map(
    (figure: Figure): Change => toChange("figure", figure.side, waiting.get(titleOf(figure))?.pop()?.side),
  );
  const added = [...waiting.values()].flat().reverse();
  return changes.concat(added.map(({ side }: Figure): Change => toChange("figure", undefined, side)));
}
