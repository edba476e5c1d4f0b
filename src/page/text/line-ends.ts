import { Class, classOf, firstClass, lastClass } from "./classes.ts";

/** Stands for a hyphen at a line's end, between letters, until the whole document can say whether it stays. */
export const BREAK_MARK = "\u00ad";

const HYPHENS = "-\u2010";
/** A line may end after these with no space to follow, if none came before. */
const JOINERS = "-\u2010\u2011\u2013\u2014/";
/** Thai, Lao, Burmese and Khmer put no spaces between words. */
const RUNS_ON = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{2}/;
const FIRST_RUN_ON = "\u0e00";

/** The line as it ends when the next follows it without a space, or nothing when a space belongs between them. */
export function closeLine(line: string, next: string): string | undefined {
  const end = line.charAt(line.length - 1);
  const after = firstClass(next);
  if (JOINERS.includes(end)) {
    if (line.length < 2 || line.at(-2) === " " || line.at(-2) === end) return undefined;
    const broken =
      HYPHENS.includes(end) &&
      after & Class.LETTER &&
      classOf(line.charCodeAt(line.length - 2)) & (Class.LETTER | Class.MARK);
    if (broken) return line.slice(0, -1) + BREAK_MARK;
    return after & (Class.LETTER | Class.DIGIT) ? line : undefined;
  }
  const around = lastClass(line) | after;
  const runsOn = end >= FIRST_RUN_ON && RUNS_ON.test(end + next.charAt(0));
  return (around & Class.UNSPACED && !(around & Class.HANGUL)) || runsOn ? line : undefined;
}
