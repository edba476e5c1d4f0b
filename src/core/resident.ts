/** Until so many pages are read there is no compiled code to lose, and a start is spared the making of the blanks. */
export const PAGES_WITHOUT_BLANKS = 20;

type Kind = new (...args: never[]) => Resident;

const kinds: Kind[] = [];
const blanks: Resident[] = [];
let pages = 0;
let isMakingBlank = false;

/**
 * For a class that is busy on every page, and has no instance between documents. A full garbage collection then makes
 * V8 forget its layout, and discard all the code that was compiled for it, after any pause.
 * So each keeps one instance for good. It has the fields of the class, and nothing of any document in them.
 */
export abstract class Resident {
  constructor() {
    if (isMakingBlank) blanks.push(this);
  }
}

/**
 * Given no arguments, the constructor must change nothing outside its instance. A field that may come to hold
 * a fraction must get its first value there: declared with a whole number, it would change the layout later.
 */
export function keepBlank(kind: Kind): void {
  kinds.push(kind);
}

/** Call it before each page, while no constructor can disturb work that is under way. */
export function makeBlanksWhenDue(): void {
  if (++pages <= PAGES_WITHOUT_BLANKS) return;
  isMakingBlank = true;
  for (const kind of kinds.splice(0)) {
    try {
      new kind();
    } catch {
      // The fields are defined before the constructor misses its arguments.
    }
  }
  isMakingBlank = false;
}
