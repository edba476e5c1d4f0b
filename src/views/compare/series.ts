import type { Steps } from "../../core/steps.ts";
import type { Change, ChangeSide, Edit, Version } from "../../model/comparison.ts";
import type { Region } from "../../model/lines.ts";
import { pagesOf } from "../regions.ts";
import type { Gap, Track } from "./anchors.ts";
import { type Placed, toChange } from "./changes.ts";
import { describeSide, type Range } from "./describe.ts";

export interface Relabelled {
  track: Track;
  gap: Gap;
}

/** All the labels that differ, as one change from the first to the last. */
export function* renumbering(labels: readonly Relabelled[]): Steps<Placed[]> {
  const placed: Placed[] = [];
  for (const { track, gap } of labels) {
    yield;
    const [earlier, later]: Range[] = [
      [gap.a0, gap.a1],
      [gap.b0, gap.b1],
    ];
    const [before, after] = [describeSide(track.before, earlier, [earlier]), describeSide(track.after, later, [later])];
    placed.push({ change: toChange("numbering", before, after), at: track.after[gap.b0] });
  }
  if (placed.length === 0) return [];
  const { change, at } = asOne("numbering", placed);
  const span = (version: Version): ChangeSide => {
    const ends = placed.length > 1 ? [placed[0], placed[placed.length - 1]] : placed;
    const text = ends
      .map((end: Placed): string => end.change[version]?.text ?? "")
      .filter(Boolean)
      .join(" … ");
    return { ...(change[version] as ChangeSide), text, ranges: [[0, text.length]] };
  };
  return [{ change: { ...toChange("numbering", span("before"), span("after")), instances: change.instances }, at }];
}

/** A list whose items all get a capital is one decision, and would bury the changes of meaning. */
export function gatherCapitals(placed: readonly Placed[]): Placed[] {
  const capitals = placed.filter(isNewCapital);
  if (capitals.length < 2) return [...placed];
  return [...placed.filter((each: Placed): boolean => !isNewCapital(each)), asOne("capitals", capitals)];
}

function isNewCapital({ change: { kind, subject, after, edits } }: Placed): boolean {
  if (kind !== "changed" || subject !== "text" || edits.length !== 1 || !after) return false;
  const [{ removed, added }] = edits;
  const isFirstWord = /^(?:\S{1,7}[.)] )?$/.test(after.text.slice(0, after.ranges[0][0]));
  return isFirstWord && removed.slice(1) === added.slice(1) && removed[0]?.toLowerCase() === added[0]?.toLowerCase();
}

/** The first change, with the places and the edits of them all. */
function asOne(subject: Change["subject"], placed: readonly Placed[]): Placed {
  const [{ change, at }] = placed;
  const gather = (version: Version): ChangeSide => {
    const regions = placed.flatMap((each: Placed): Region[] => each.change[version]?.regions ?? []);
    return { ...(change[version] as ChangeSide), regions, pages: pagesOf(regions) };
  };
  const instances = placed.flatMap((each: Placed): Edit[] => each.change.edits);
  return { change: { ...change, subject, before: gather("before"), after: gather("after"), instances }, at };
}
