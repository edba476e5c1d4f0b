import type { Checkpoint } from "../../core/deadline.ts";
import type { Box } from "../../core/geometry.ts";

/** Beyond this many clusters the gap widens, so that a page of specks does not take quadratic time. */
const MOST_CLUSTERS = 1024;
const BOXES_PER_CHECKPOINT = 256;

export interface Cluster<T> extends Box {
  members: T[];
}

/** Gathers boxes until no two clusters lie within `gap` of each other. */
export function cluster<T extends Box>(boxes: readonly T[], gap: number, checkpoint: Checkpoint): Cluster<T>[] {
  const clusters: Cluster<T>[] = [];
  let reach = gap;
  for (let index = 0; index < boxes.length; index++) {
    const box = boxes[index];
    if (index % BOXES_PER_CHECKPOINT === 0) checkpoint();
    if (clusters.length > MOST_CLUSTERS) reach = 2 * reach + 1;
    let joined: Cluster<T> = { left: box.left, top: box.top, right: box.right, bottom: box.bottom, members: [box] };
    for (let at = clusters.length - 1; at >= 0; at--) {
      const other = clusters[at];
      if (other.top > joined.bottom + reach || joined.top > other.bottom + reach) continue;
      if (other.left > joined.right + reach || joined.left > other.right + reach) continue;
      joined = join(other, joined);
      clusters.splice(at, 1);
      // It has grown, and may now reach those that it was clear of.
      at = clusters.length;
    }
    clusters.push(joined);
  }
  return clusters;
}

function join<T>(a: Cluster<T>, b: Cluster<T>): Cluster<T> {
  const [larger, smaller] = a.members.length >= b.members.length ? [a, b] : [b, a];
  for (const member of smaller.members) larger.members.push(member);
  larger.left = Math.min(a.left, b.left);
  larger.top = Math.min(a.top, b.top);
  larger.right = Math.max(a.right, b.right);
  larger.bottom = Math.max(a.bottom, b.bottom);
  return larger;
}
