import { execFileSync, execSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { inject, vi } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");

export interface Installed {
  /** A user's project. A script or bundler in it, or in a folder below it, can import `pdfglean`. */
  project: string;
  /** `node_modules/pdfglean` in that project. */
  packageDir: string;
  /** The script that `bin` names. Run it with `process.execPath`. */
  command: string;
  tarball: string;
}

/**
 * The package as users get it: packed from the built `dist`, and unpacked outside the checkout beside links to its
 * runtime dependencies alone. The first test file that asks does the work, and the others wait for it.
 */
export async function installPacked(): Promise<Installed> {
  const project = join(inject("runFolder"), "project");
  const packageDir = join(project, "node_modules/pdfglean");
  const tarball = join(project, "pdfglean.tgz");
  const outcome = join(project, "outcome");
  if (claim(project)) {
    let failure = "";
    try {
      install(project, packageDir, tarball);
    } catch (error) {
      failure = String(error);
    }
    fs.writeFileSync(`${outcome}.part`, failure);
    fs.renameSync(`${outcome}.part`, outcome);
  }
  const failure = await vi.waitFor(() => fs.readFileSync(outcome, "utf8"), { timeout: 100_000 });
  if (failure) throw new Error(failure);
  return { project, packageDir, tarball, command: join(packageDir, manifestOf(packageDir).bin.pdfglean) };
}

/** A new, empty folder, removed when the run ends. Pass `Installed.project` for one that can import the package. */
export function scratchFolder(parent = inject("runFolder")): string {
  return fs.mkdtempSync(join(parent, "scratch-"));
}

export function manifestOf(folder: string) {
  return JSON.parse(fs.readFileSync(join(folder, "package.json"), "utf8"));
}

function claim(folder: string): boolean {
  try {
    fs.mkdirSync(folder);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

function install(project: string, packageDir: string, tarball: string): void {
  if (!fs.existsSync(join(ROOT, "dist"))) throw new Error("This test needs the built package: run `npm run build`.");
  execSync("npm pack --ignore-scripts", {
    cwd: ROOT,
    env: { ...process.env, npm_config_pack_destination: project },
    stdio: "pipe",
  });
  fs.renameSync(join(project, fs.readdirSync(project)[0]), tarball);
  fs.mkdirSync(packageDir, { recursive: true });
  execFileSync("tar", ["-xzf", tarball, "--strip-components=1", "-C", packageDir]);
  fs.writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));

  const { dependencies, peerDependencies } = manifestOf(packageDir);
  for (const name of Object.keys({ ...dependencies, ...peerDependencies })) {
    const link = join(project, "node_modules", name);
    fs.mkdirSync(dirname(link), { recursive: true });
    fs.symlinkSync(fs.realpathSync(join(ROOT, "node_modules", name)), link, "junction");
  }
}
