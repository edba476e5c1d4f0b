import { isAsciiWord } from "../core/characters.ts";
import type { FontInternals } from "./internals.ts";
import { type Letter, SPACE } from "./letter.ts";

/** Letters by the reach of their ink in any Latin type. Those that vary with the style are left out. */
const SHAPES = { short: "acemnorsuvwx", tall: "bdhklABDEFHKLMNPRT", deep: "gpqy" };
const KINDS = new Map(
  (["short", "tall", "deep"] as const).flatMap((kind) =>
    Array.from(SHAPES[kind], (letter) => [letter.charCodeAt(0), kind] as const),
  ),
);
/** Shares of the tallest letter's height: by which short letters must be lower, and from which a letter descends. */
const PROPORTION = { short: 0.85, descent: 0.2 };
/** So many letters, and this share of them, must have another's shape. An odd design has one or two. */
const MISFITS = { least: 3, share: 0.25 };

/** A character code, and what the file's map says of it. */
export interface Claim {
  charCode: number;
  letter: Letter;
}

/** A map is `garbled` where the shapes fit neither it nor the encoding, and `unproved` where there are too few to tell. */
type Finding = "sound" | "unproved" | "mended" | "garbled";

/**
 * A character map is only a claim. Where the font's own encoding picks another letter or digit, and is borne out by
 * the rest of the map or by the shapes, the claim gets the right letter.
 */
export function checkMap(claims: readonly Claim[], font: FontInternals, embedded: boolean): Finding {
  const claimed = claims.map(({ letter: { code } }: Claim): number => Math.max(code, 0));
  const shapes = !embedded || shapesFit(claims, claimed);
  const fits = shapes !== false;
  const asClaimed = shapes === undefined ? "unproved" : fits ? "sound" : "garbled";
  if (!font.hasMap()) return asClaimed;
  const own = font.ownCharacters(
    claims.map(({ charCode }: Claim): number => charCode),
    claimed,
  );
  if (own.every((code: number, at: number): boolean => code === claimed[at] || !isAsciiWord(code))) return asClaimed;
  const agreed = own.filter((code: number, at: number): boolean => code > SPACE && code === claimed[at]).length;
  const wrong = [...claims.keys()].filter((at: number): boolean => contradicts(claims[at].letter, own[at]));
  const strayed = own.filter((code: number, at: number): boolean => isAsciiWord(code) && code !== claimed[at]).length;
  // A subset numbers its glyphs afresh, and then its encoding means nothing: it agrees only by chance.
  const isBorneOut = !embedded || (fits ? agreed > 1 && agreed >= 2 * strayed : shapesFit(claims, own) === true);
  if (!isBorneOut || wrong.length === 0) return asClaimed;
  for (const at of wrong) claims[at].letter = { ...claims[at].letter, codes: [own[at]], code: own[at] };
  return "mended";
}

/** Small capitals, ligatures and signs may stand at a letter's code. Another letter, a number or nothing may not. */
function contradicts({ codes, inkTop, inkBottom }: Letter, own: number): boolean {
  if (!isAsciiWord(own) || inkTop === inkBottom) return false;
  if (codes.length > 1) return codes.length > 3 || codes.some((code: number): boolean => code >= 0x30 && code <= 0x39);
  return codes[0] === SPACE || (isAsciiWord(codes[0]) && (codes[0] | 0x20) !== (own | 0x20));
}

/** Whether ascenders and descenders are where these characters have them. It needs no words, so no language. */
function shapesFit(claims: readonly Claim[], characters: readonly number[]): boolean | undefined {
  const letters: { kind: keyof typeof SHAPES; top: number; bottom: number }[] = [];
  for (let at = 0; at < claims.length; at++) {
    const kind = KINDS.get(characters[at]);
    const { inkTop, inkBottom } = claims[at].letter;
    if (kind && inkTop !== inkBottom) letters.push({ kind, top: inkTop, bottom: inkBottom });
  }
  if (letters.length < 2 * MISFITS.least) return undefined;
  const tops = new Float32Array(letters.map(({ top }): number => top)).sort();
  const [lowest, highest] = [tops[1], tops[tops.length - 2]];
  if (!(lowest > 0 && lowest < PROPORTION.short * highest)) return undefined;
  const wrong = letters.filter(({ kind, top, bottom }): boolean => {
    const [rises, descends] = [top > (lowest + highest) / 2, bottom < -PROPORTION.descent * highest];
    // Small capitals have no descenders.
    return kind === "deep" ? rises && !descends : descends || rises !== (kind === "tall");
  });
  // Small capitals make tall letters short, and a script makes short ones tall. Only a jumble does both.
  const isJumbled = wrong.some(({ kind }) => kind === "tall") && wrong.some(({ kind }) => kind !== "tall");
  return !(isJumbled && wrong.length >= Math.max(MISFITS.least, MISFITS.share * letters.length));
}
