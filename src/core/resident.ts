type ResidentClass = new (...args: never[]) => Resident;

const blanks = new Map<unknown, Resident>();
let wanted: ResidentClass | undefined;

/**
 * For a class that is busy on every page, and has no instance between documents. A full garbage collection then makes
 * V8 forget its layout, and discard all the code that was compiled for it: after any pause, a third of the speed.
 * So each keeps one instance for good. It has the fields of the class, and nothing of any document in them.
 */
export abstract class Resident {
  constructor() {
    if (wanted) blanks.set(new.target, this);
  }
}

/**
 * Given no arguments, the constructor must change nothing outside its instance. A field that may come to hold
 * a fraction must get its first value there: declared with a whole number, it would change the layout later.
 */
export function keepBlank(kind: ResidentClass): void {
  wanted = kind;
  try {
    new kind();
  } catch {
    // The fields are defined before the constructor misses its arguments.
  }
  wanted = undefined;
}
