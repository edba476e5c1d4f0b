// NID, TEDS and MHS, written from the definitions by which opendataloader-bench reports them.
// Each is undefined where the truth has nothing of its kind.
import { editDistance, type Tree, treeDistance } from "./distance.ts";
import { tablesOf, withHtmlTables } from "./tables.ts";
import { squash } from "./text.ts";

/** NID: the normalised indel similarity of the whole text. */
export function orderScore(truth: string, found: string): number | undefined {
  const [a, b] = [truth, found].map((text) => squash(withHtmlTables(text)));
  return a ? 1 - editDistance(a, b, 2) / (a.length + b.length) : undefined;
}

function tableTrees(markdown: string): Tree[] {
  return tablesOf(markdown).map((rows) => ({
    kind: "table",
    children: rows.map((cells) => ({
      kind: "row",
      children: cells.map(({ colspan, rowspan, text }) => ({ kind: `${colspan}x${rowspan}`, text })),
    })),
  }));
}

/** TEDS: the tree edit similarity of the tables. */
export function tableScore(truth: string, found: string): number | undefined {
  const [a, b] = [tableTrees(truth), tableTrees(found)];
  if (a.length === 0) return undefined;
  if (b.length === 0) return 0;
  const { distance, size } = treeDistance({ kind: "body", children: a }, { kind: "body", children: b });
  return Math.max(0, 1 - distance / (size - 1));
}

function sectionTrees(markdown: string): Tree[] {
  const [lead, ...rest] = withHtmlTables(markdown)
    .split(/^#{1,6}[ \t]+(.*)$/m)
    .map(squash);
  const body = (text: string): Tree[] => (text ? [{ kind: "content", text }] : []);
  const sections = body(lead);
  for (let at = 0; at < rest.length; at += 2)
    sections.push({ kind: "heading", text: rest[at], children: body(rest[at + 1]) });
  return sections;
}

/** MHS: the similarity of the flat section trees. */
export function headingScore(truth: string, found: string): number | undefined {
  const [a, b] = [sectionTrees(truth), sectionTrees(found)];
  const isHeading = ({ kind }: Tree): boolean => kind === "heading";
  if (!a.some(isHeading)) return undefined;
  if (!b.some(isHeading)) return 0;
  const { distance, size } = treeDistance({ kind: "document", children: a }, { kind: "document", children: b });
  return Math.max(0, 1 - distance / size);
}
