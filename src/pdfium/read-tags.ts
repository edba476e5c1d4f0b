// PDFium's own reader of the structure tree opens every child of an element's ancestors, anew for each page.
// This climbs from the text in question to the root, and opens only the elements on the way.
import { areaOf, type Box, intersection, union } from "../core/geometry.ts";
import type { TaggedHeading } from "../model/declared-headings.ts";
import type { Pointer } from "./bindings.ts";
import { PdfObject } from "./dictionary.ts";
import type { OpenDocument } from "./document.ts";
import type { Instance } from "./instance.ts";
import { transformBox } from "./matrix.ts";
import type { LoadedPage } from "./page.ts";
import { marksOf, objectsOfPage } from "./page-object.ts";

/** Levels that are followed in a tree, or in a chain of roles. Any of them may run in a circle. */
const DEEPEST = 64;
const TEXT_OBJECT = 1;
const HEADING = /^(?:H([1-6])|Title)$/;
/** Elements that hold no heading of the document's. */
const LEAVES = new Set(["P", "Table", "TOC", "Figure", "Formula", "Note"]);

interface Heading {
  level: number;
}

/** What an element's text belongs to: a heading, one of the `LEAVES`, or neither. The outermost counts. */
type Role = Heading | "leaf" | "none";

/** The text of one marked-content sequence. */
interface Marked {
  id: number;
  box: Box;
}

/** What leads from a page to its elements. */
export interface PageTags {
  /** Its `StructParents`. */
  key: number;
  /** In paint order. */
  marked: Marked[];
}

/** By a page's `StructParents`: the element of each of its marked-content identifiers. */
type ParentTree = Map<number, () => PdfObject>;

/** An instance holds one document, so its parent tree is read once and goes when it does. */
const parentTrees = new WeakMap<Instance, ParentTree>();

/** Absent for a page without tags. */
export function readPageTags({ instance, document, handle, toDisplay }: LoadedPage): PageTags | undefined {
  const { api, scratch } = instance;
  const key = PdfObject.of(instance, "page", handle).get("StructParents");
  if (!key.exists || !api.FPDFCatalog_IsTagged(document)) return undefined;
  const marked: Marked[] = [];
  let [marks, id] = [0, -1];
  for (const object of objectsOfPage(instance.view, handle)) {
    if (api.FPDFPageObj_GetType(object) !== TEXT_OBJECT) continue;
    if (marks !== marksOf(instance.view, object)) id = api.FPDFPageObj_GetMarkedContentID(object);
    marks = marksOf(instance.view, object);
    if (id < 0) continue;
    api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    const box = transformBox(toDisplay, instance.float(0), instance.float(1), instance.float(2), instance.float(3));
    // A space has no ink, and may stand on a line of its own.
    if (!(areaOf(box) > 0)) continue;
    const last = marked.at(-1);
    if (last?.id === id) last.box = union(last.box, box);
    else marked.push({ id, box });
  }
  return { key: key.integer(), marked };
}

/** The headings that have text in one of the boxes. Each is whole, as far as it is drawn in one go. */
export function findTaggedHeadings(
  { instance, document }: OpenDocument,
  { key, marked }: PageTags,
  boxes: readonly Box[],
): TaggedHeading[] {
  const root = PdfObject.of(instance, "document", document).get("StructTreeRoot");
  const parentTree = parentTrees.get(instance) ?? readParentTree(instance, root);
  parentTrees.set(instance, parentTree);
  const elements = parentTree.get(key)?.();
  if (!elements) return [];
  const roleOf = rolesIn(root);
  const roleAt = (at: number): Role => (marked[at] ? roleOf(elements.at(marked[at].id), 0) : "none");
  const headings = new Map<Heading, TaggedHeading>();
  for (let at = 0; at < marked.length; at++) {
    instance.checkpoint();
    let { box } = marked[at];
    const role = boxes.some((each: Box): boolean => areaOf(intersection(each, box)) > 0) ? roleAt(at) : "none";
    if (typeof role === "string") continue;
    for (let before = at - 1; roleAt(before) === role; before--) box = union(box, marked[before].box);
    while (roleAt(at + 1) === role) box = union(box, marked[++at].box);
    headings.set(role, { level: role.level, box: union(headings.get(role)?.box ?? box, box) });
  }
  return [...headings.values()];
}

function readParentTree(instance: Instance, root: PdfObject): ParentTree {
  const tree: ParentTree = new Map();
  const seen = new Set<Pointer>([0]);
  const pending = [root.get("ParentTree")];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (seen.has(node.pointer)) continue;
    instance.checkpoint();
    const [pairs, kids] = [node.get("Nums"), node.get("Kids")];
    for (let at = 0, end = seen.has(pairs.pointer) ? 0 : pairs.length; at + 1 < end; at += 2) {
      tree.set(pairs.at(at).integer(), (): PdfObject => pairs.at(at + 1));
    }
    if (!seen.has(kids.pointer)) for (const kid of kids.items()) pending.push(kid);
    seen.add(node.pointer).add(pairs.pointer).add(kids.pointer);
  }
  return tree;
}

function rolesIn(root: PdfObject): (element: PdfObject, depth: number) => Role {
  const roleMap = root.get("RoleMap");
  const roles = new Map<Pointer, Role>([
    [0, "none"],
    [root.pointer, "none"],
  ]);
  return function roleOf(element: PdfObject, depth: number): Role {
    let role = roles.get(element.pointer);
    if (role === undefined) {
      role = depth < DEEPEST ? roleOf(element.get("P"), depth + 1) : "leaf";
      if (role === "none") role = ownRole(element.get("S").name(), roleMap);
      roles.set(element.pointer, role);
    }
    return role;
  };
}

/** A producer may name its styles as it likes, and map them to the standard types. */
function ownRole(name: string, roleMap: PdfObject): Role {
  let type = roleMap.get(name).name() || name;
  for (let step = 0; step < DEEPEST && type !== ""; step++) {
    const match = HEADING.exec(type);
    if (match) return { level: Number(match[1] ?? 1) };
    if (LEAVES.has(type)) return "leaf";
    type = roleMap.get(type).name();
  }
  return "none";
}
