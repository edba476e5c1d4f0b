import { areaOf, intersection } from "../core/geometry.ts";
import { concernsFile, type PdfWarning } from "../core/warnings.ts";
import {
  type Change,
  type Comparison,
  comparePdfs,
  type PdfEngine,
  type PdfSignature,
  type ReadDocument,
} from "../entries/index.ts";
import type { Edit } from "../model/comparison.ts";
import type { Region } from "../model/lines.ts";
import { SIGNED } from "../pdfium/read-field.ts";
import { describeChanges, FINDINGS } from "../signatures/wording.ts";
import { printableJson } from "../terminal/printable.ts";
import { type RedlineStyle, writeChange } from "../views/compare/redline.ts";
import { timeoutMsOf } from "./arguments.ts";
import { type FileVersion, readVersion } from "./file-version.ts";
import type { Flags } from "./flags.ts";
import { onlyFileOf } from "./input.ts";
import { warnOfAll, writeResult } from "./output.ts";
import { Reader } from "./reader.ts";
import { type DIFF_EXIT, exitingAsDiff, printRedline } from "./redline.ts";

const CAVEAT = "No chain of trust was checked: anyone can make a certificate in any name.";

/** With the edits made since, where pages have changed. */
interface Listed extends PdfSignature {
  changes?: Change[];
}

export function run(operands: string[], flags: Flags): Promise<void> {
  return exitingAsDiff(flags, (): Promise<keyof typeof DIFF_EXIT> => list(onlyFileOf(operands), flags));
}

async function list(name: string, flags: Flags): Promise<keyof typeof DIFF_EXIT> {
  await using reader = await Reader.start(flags);
  const file = await readVersion(reader, name, { pages: [] });
  const signatures = await withChanges(reader.engine, file, flags);
  const warnings = file.document.warnings.filter(
    (warning: PdfWarning): boolean => concernsFile(warning) || warning.code === "signature_unchecked",
  );
  if (flags.json) await writeResult(printableJson({ signatures, warnings }), flags.output);
  else await printRedline(flags, (style: RedlineStyle): string => describeAll(signatures, style));
  const has = (wanted: PdfWarning["code"]): boolean =>
    warnings.some((warning: PdfWarning): boolean => warning.code === wanted && concernsFile(warning));
  warnOfAll(
    flags,
    warnings.filter(({ code }: PdfWarning): boolean => code !== "signature_unverified"),
  );
  if (has("changed_after_signing")) return "different";
  return signatures.length === 0 || has("signature_unchecked") ? "trouble" : "same";
}

async function withChanges(
  engine: PdfEngine,
  { bytes, password, document }: FileVersion,
  flags: Flags,
): Promise<Listed[]> {
  const listed: Listed[] = [];
  let whole: ReadDocument | undefined;
  for (const signature of document.signatures) {
    if (!signature.changedSince || !describeChanges(signature.changedSince)) {
      listed.push(signature);
      continue;
    }
    whole ??= await engine.read(bytes, { password });
    const signed = await engine.read(bytes.subarray(0, signature.signedLength), { password });
    listed.push({
      ...signature,
      changes: withoutSignatures(await comparePdfs(signed, whole, { timeoutMs: timeoutMsOf(flags) })),
    });
  }
  return listed;
}

/** A further signature brings a mark, and often words or a picture of its own. Those are no edits. */
function withoutSignatures({ changes, runningText }: Comparison): Change[] {
  const all = changes.concat(runningText);
  const hasMark = ({ added }: Edit): boolean => added.includes(SIGNED);
  const places = all.flatMap(({ edits, after }: Change): Region[] =>
    after && edits.some(hasMark) ? after.regions : [],
  );
  const isOnMark = ({ page, box }: Region): boolean =>
    places.some((mark: Region): boolean => mark.page === page && areaOf(intersection(mark.box, box)) > 0);
  // The mark takes the place of the line to sign on.
  const isOnlyMark = ({ removed, added }: Edit): boolean => added.trim() === SIGNED && !/[^\s_.]/.test(removed);
  return all.filter(({ kind, subject, edits, after }: Change): boolean => {
    if (kind === "added" && (subject === "comment" || subject === "figure")) return !after?.regions.some(isOnMark);
    return edits.length === 0 || !edits.every(isOnlyMark);
  });
}

function describeAll(signatures: readonly Listed[], style: RedlineStyle): string {
  if (signatures.length === 0) return "This PDF has no digital signature.";
  return [...signatures.map((each: Listed, index: number): string => describe(each, index + 1, style)), CAVEAT].join(
    "\n\n",
  );
}

function describe(signature: Listed, number: number, style: RedlineStyle): string {
  const { kind, signer, date, stampedAt, reason, finding, weak, changes = [] } = signature;
  const lines = [
    `The certificate names ${signer === undefined ? "nobody" : JSON.stringify(signer)}.`,
    date && `It ${kind === "timestamp" ? "states" : "claims"} the time ${date.toISOString()}.`,
    stampedAt && `A timestamp on it states ${stampedAt.toISOString()}.`,
    reason && `It gives the reason ${JSON.stringify(reason)}.`,
    finding ? `It ${FINDINGS[finding]}.` : "The signed bytes are intact.",
    weak && "It rests on SHA-1, which is weak.",
    describeRest(signature),
  ].flatMap((line: string | undefined): string[] => (line ? [style.kept(line)] : []));
  const body = lines.concat(changes.map((change: Change): string => `\n${writeChange(change, style)}`)).join("\n");
  return `${style.heading(`${kind === "timestamp" ? "Timestamp" : "Signature"} ${number}`)}\n${body.replace(/^(?=.)/gm, "  ")}`;
}

function describeRest({ intact, coversWholeFile, changedSince, changes }: Listed): string | undefined {
  if (intact === false) return undefined;
  if (coversWholeFile) return "It covers the whole file.";
  if (!changedSince) return "The file was added to since, and could not be compared in full with what was signed.";
  const changed = describeChanges(changedSince);
  if (!changed) return "The file was added to since, but shows what was signed, apart from any later signature.";
  return `Since then, ${changed}.${changes?.length === 0 ? " The words are the same, so compare the pages by eye." : ""}`;
}
