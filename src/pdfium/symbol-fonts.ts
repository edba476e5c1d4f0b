/** Symbol fonts keep their own codes, often moved to this page of the private use area. */
export const PRIVATE_PAGE = 0xf000;
/** Ems by which an advance may differ and still name the same glyph. */
const SAME_ADVANCE = 0.025;

/** From a character's code in the font to the sign that it draws. */
type Signs = Pick<ReadonlyMap<number, number>, "get" | "has">;

/** Each entry gives the signs from its code on. A space skips a code. No table is built, since few files need one. */
function signs(rows: Record<number, string>): Signs {
  const get = (code: number): number | undefined => {
    const first = Object.keys(rows).findLast((start: string): boolean => +start <= code);
    const sign = first && [...rows[+first]][code - +first];
    return sign && sign !== " " ? sign.codePointAt(0) : undefined;
  };
  return { get, has: (code: number): boolean => get(code) !== undefined };
}

const SYMBOL = signs({
  33: "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
  160: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
});
const WINGDINGS = signs({
  33: "✏✂✁    ☎✆✉✉",
  54: "⌛⌨      ✇✍✍✌   ☜☞☝☟ ☺😐☹ ☠⚐ ✈☼ ❄✝✞✝✠✡☪☯",
  108: "●○■☐☐❑❒◆◆◆❖◆☒ ⌘❀✿“” ⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
  158: "·•▪○○○◉◎○▪☐▲✦★✶✴✹✵",
  213: "⌫⌦◄➢▲▼",
  223: "←→↑↓↖↗↙↘←➔↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▫▫✗✓☒☑",
});
const WINGDINGS_2 = signs({ 39: "☎  ☐", 79: "✗✓☒☑☒☒", 105: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 149: "••●●○○○◉◉ ▪▪■■☐☐☐☐" });
const WINGDINGS_3 = signs({ 33: "←→↑↓↖↗↙↘", 112: "▲▼△▽◀▶◁▷", 124: "◀▶▲▼" });
const WEBDINGS = signs({ 51: "◀▶▲▼", 60: "■●", 97: "✓ ☐   ■      ●   ✗" });
const BY_NAME: readonly [RegExp, Signs][] = [
  [/^wingdings[ -]?2/i, WINGDINGS_2],
  [/^wingdings[ -]?3/i, WINGDINGS_3],
  [/^wingdings/i, WINGDINGS],
  [/^webdings/i, WEBDINGS],
  [/^(?:symbol(?:mt|ps|std|neu)?(?![a-z])|standardsym)/i, SYMBOL],
];
/** Symbol has these signs, so a map that names one means it, and not the sign that has its code. */
const SYMBOLS_OWN = "-*~×÷¬µ©®·";
const OPEN_SYMBOL = /^(?:open|star)symbol/i;
/**
 * LibreOffice draws both Symbol and Wingdings with OpenSymbol, and keeps the codes of each. These are the advances
 * of its Wingdings glyphs, in hundredths of an em, where documents use the code for either.
 */
const OPEN_DINGBATS = new Map(
  (
    "21:103 22:96 28:105 2a:97 2b:98 3f:93 46:61 4a:84 4b:84 4c:84 51:79 6c:100 6d:95 6e:76 6f:90 70:93 71:90 72:88 " +
    "73:49 74:100 75:100 76:92 77:61 78:61 a0:35 a1:89 a2:89 a3:89 a6:95 a7:46 a8:89 a9:89 aa:100 ab:90 d7:81 d8:80 " +
    "d9:80 da:80 df:100 e0:100 e1:90 e2:89 e7:100 e8:100 e9:100 ea:100 ef:100 f0:100 f1:100 f2:100 f3:100 fb:68 fc:83 " +
    "fd:92 fe:93"
  )
    .split(" ")
    .map((entry: string): [number, number] => [Number.parseInt(entry, 16), Number(entry.slice(3)) / 100]),
);
/** Word's default bullets and boxes keep their codes when any other font stands in for Symbol or Wingdings. */
const DEFAULT_BULLETS = signs({ 167: "▪☐", 183: "•", 216: "➢", 252: "✓ ☑" });

/** Gives the sign that a character draws. `claimed` is what the file maps it to, and `advance` is in ems. */
export type Respeller = (claimed: number, advance: number) => number;

export function respellerFor(fontName: string): Respeller {
  const named = BY_NAME.find(([name]: [RegExp, Signs]): boolean => name.test(fontName))?.[1];
  const isOpen = OPEN_SYMBOL.test(fontName);
  return (claimed: number, advance: number): number => {
    const own = claimed - PRIVATE_PAGE;
    if (own >= 0 && own <= 0xff) {
      if (own === 0x20) return own;
      if (!isOpen) return (named ?? DEFAULT_BULLETS).get(own) ?? claimed;
      const isDingbat = Math.abs((OPEN_DINGBATS.get(own) ?? 0) - advance) < SAME_ADVANCE || !SYMBOL.has(own);
      return (isDingbat ? WINGDINGS : SYMBOL).get(own) ?? claimed;
    }
    const isTrue = named === SYMBOL && SYMBOLS_OWN.includes(String.fromCharCode(claimed));
    return (isTrue ? undefined : named?.get(claimed)) ?? claimed;
  };
}
