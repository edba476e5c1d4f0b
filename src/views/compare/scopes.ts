import { firstIndex } from "../../core/sort.ts";
import type { Position, Section } from "../../model/sections.ts";
import type { Scope } from "./tokens.ts";

interface Boundary extends Position {
  /** What holds the text from here on. */
  scope: Scope | undefined;
  opens: boolean;
}

/** Says which section holds each place of a document. */
export class Scopes {
  readonly #boundaries: Boundary[] = [];

  constructor(outline: readonly Section[]) {
    this.#add(outline, undefined);
  }

  at(block: number, offset: number): Scope | undefined {
    return this.#boundaryAt(block, offset)?.scope;
  }

  /** The section that starts just here. */
  opening(block: number, offset: number): Section | undefined {
    const boundary = this.#boundaryAt(block, offset);
    return boundary?.opens && boundary.block === block && boundary.offset === offset
      ? boundary.scope?.section
      : undefined;
  }

  #boundaryAt(block: number, offset: number): Boundary | undefined {
    const isAtOrBefore = (boundary: Boundary): boolean =>
      boundary.block < block || (boundary.block === block && boundary.offset <= offset);
    return this.#boundaries[firstIndex(this.#boundaries, isAtOrBefore) - 1];
  }

  #add(sections: readonly Section[], parent: Scope | undefined): void {
    for (const [index, section] of sections.entries()) {
      const scope = { section, parent };
      this.#boundaries.push({ ...section.start, scope, opens: true });
      this.#add(section.children, scope);
      // A struck paragraph or a figure lies past the section's text, and is still its own if another section follows.
      if (index === sections.length - 1 && parent?.section.end.block !== section.end.block) {
        this.#boundaries.push({ block: section.end.block + 1, offset: 0, scope: parent, opens: false });
      }
    }
  }
}

export function isWithin(inner: Scope | undefined, outer: Scope | undefined): boolean {
  for (let scope = inner; scope; scope = scope.parent) if (scope === outer) return true;
  return inner === outer;
}
