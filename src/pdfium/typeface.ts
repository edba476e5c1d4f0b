import { keepBlank, Resident } from "../core/resident.ts";
import type { Font } from "../model/page-content.ts";
import type { Pointer } from "./bindings.ts";
import { type Claim, checkMap } from "./character-maps.ts";
import type { Instance } from "./instance.ts";
import { KnownFont } from "./known-font.ts";
import { type Letter, SEVERAL } from "./letter.ts";
import type { Respeller } from "./symbol-fonts.ts";
import { isRightToLeftCode } from "./visual-order.ts";

/** A font with the letters that one page uses. What is mended here stays on this page. */
export class Typeface extends Resident {
  static {
    keepBlank(Typeface);
  }

  readonly handle: Pointer;
  readonly font: Font;
  readonly type3: boolean;
  readonly vertical: boolean;
  readonly respell: Respeller;
  /** One of the letters read so far is of a right-to-left script. */
  hasRightToLeft = false;
  readonly #known: KnownFont;
  readonly #claims: Claim[] = [];
  readonly #oneByte: (Letter | undefined)[] = new Array(256).fill(undefined);
  readonly #others = new Map<number, Letter>();

  constructor(instance: Instance, handle: Pointer) {
    super();
    this.handle = handle;
    this.#known = KnownFont.of(instance, handle);
    const { name, bold, italic, monospace, embedded } = this.#known.font;
    this.font = { name, bold, italic, monospace, embedded, garbled: false };
    this.type3 = this.#known.type3;
    this.vertical = this.#known.internals.vertical;
    this.respell = this.#known.respell;
  }

  /** Absent until it is `read`. */
  letterOf(charCode: number): Letter | undefined {
    return charCode < 256 ? this.#oneByte[charCode] : this.#others.get(charCode);
  }

  /** Fills in `letters` from a place on, while each is known and one character. Returns where that ends. */
  fillKnown(letters: Letter[], from: number, view: DataView, charCodes: Pointer): number {
    const known = this.#oneByte;
    let at = from;
    for (; at < letters.length; at++) {
      const charCode = view.getUint32(charCodes + 4 * at, true);
      const letter = charCode < known.length ? known[charCode] : undefined;
      if (letter === undefined || letter.code === SEVERAL) break;
      letters[at] = letter;
    }
    return at;
  }

  /** Holds the letters read so far against the font itself. Returns those that it can put right, each with its mended form. */
  verify(): [Letter, Letter][] {
    const claims = this.#claims;
    const { cleared, internals } = this.#known;
    if (claims.every(({ charCode }: Claim): boolean => cleared.has(charCode))) return [];
    const before = claims.map(({ letter }: Claim): Letter => letter);
    const finding = checkMap(claims, internals, this.font.embedded);
    if (finding === "garbled") this.font.garbled = true;
    if (finding === "sound") for (const { charCode } of claims) cleared.add(charCode);
    return finding === "mended"
      ? claims.map(({ letter }: Claim, at: number): [Letter, Letter] => [before[at], letter])
      : [];
  }

  /** This calls the engine, whose memory may grow. */
  read(charCode: number): Letter {
    const { letter, claimed } = this.#known.readingOf(charCode);
    this.hasRightToLeft ||= letter.codes.some(isRightToLeftCode);
    if (claimed) this.#claims.push({ charCode, letter });
    if (charCode < 256) this.#oneByte[charCode] = letter;
    else this.#others.set(charCode, letter);
    return letter;
  }
}
