/** Places that items may move, on average, before the list counts as shuffled. It keeps the time from growing as n². */
const MOVES_PER_ITEM = 32;

/**
 * Sorts in place by a number, and keeps the order of equals. A page's lists are short or nearly in order, and there
 * insertion is several times as fast as the built-in sort, which pays for a call at each comparison.
 */
export function sortBy<T>(items: T[], keyOf: (item: T) => number): T[] {
  if (items.length < 2) return items;
  const keys: number[] = [];
  let moves = MOVES_PER_ITEM * items.length;
  for (let next = 0; next < items.length; next++) {
    const item = items[next];
    const key = keyOf(item);
    let at = keys.push(key) - 1;
    for (; at > 0 && keys[at - 1] > key; at--) {
      keys[at] = keys[at - 1];
      items[at] = items[at - 1];
    }
    if (at === next) continue;
    keys[at] = key;
    items[at] = item;
    moves -= next - at;
    if (moves < 0) return items.sort((compareBy<T>).bind(undefined, keyOf));
  }
  return items;
}

function compareBy<T>(keyOf: (item: T) => number, a: T, b: T): number {
  return keyOf(a) - keyOf(b);
}

/** The first index at which `isBefore` fails, in a list sorted so that it holds for a prefix. */
export function firstIndex<T>(sorted: readonly T[], isBefore: (item: T) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
