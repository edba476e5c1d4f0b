import type { Box } from "../core/geometry.ts";

/** The four sides, without whatever else the object holds. */
export function boxOf({ left, top, right, bottom }: Box): Box {
  return { left, top, right, bottom };
}

export function moved<T extends Box>(box: T, x: number, y: number): T {
  return { ...box, left: box.left + x, top: box.top + y, right: box.right + x, bottom: box.bottom + y };
}

export function padded({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export function scaled({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left * by, top: top * by, right: right * by, bottom: bottom * by };
}
