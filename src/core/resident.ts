const blanks: Resident[] = [];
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
export function keepBlank(kind: new (...args: never[]) => Resident): void {
  isMakingBlank = true;
  try {
    new kind();
  } catch {
    // The fields are defined before the constructor misses its arguments.
  }
  isMakingBlank = false;
}
