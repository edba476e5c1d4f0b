import { PdfSourceError } from "../core/errors.ts";
import type { HostFiles } from "./host.ts";

export function isInside(root: string, target: string, { path }: HostFiles): boolean {
  const relative = path.relative(root, target);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/** The real path of `target`, which must lie in one of `roots`. What is outside is refused whether or not it exists. */
export async function confine(target: string, roots: readonly string[], files: HostFiles): Promise<string> {
  const realRoots = await Promise.all(roots.map((root: string): Promise<string> => nearestReal(root, files)));
  const check = (real: string): string => {
    if (realRoots.some((root: string): boolean => isInside(root, real, files))) return real;
    const message = `${target} is outside the allowed folders. Use a file under ${roots.join(" or ")}.`;
    throw new PdfSourceError("access_denied", message);
  };
  return files.resolveLinks(target).then(check, async (missing: unknown): Promise<never> => {
    check(await nearestReal(target, files));
    throw missing;
  });
}

/** Follows the links in as much of the path as exists. */
async function nearestReal(target: string, files: HostFiles): Promise<string> {
  const { path } = files;
  for (let known = target; known !== path.dirname(known); known = path.dirname(known)) {
    const real = await files.resolveLinks(known).catch((): undefined => undefined);
    if (real) return path.resolve(real, path.relative(known, target));
  }
  return target;
}
