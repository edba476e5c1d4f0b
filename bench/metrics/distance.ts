export interface Tree {
  kind: string;
  text?: string;
  children?: Tree[];
}

/** Insertions and deletions cost 1; a substitution costs `swap`. */
export function editDistance(a: string, b: string, swap: number): number {
  if (a === b) return 0;
  const row = Int32Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const code = a.charCodeAt(i - 1);
    let diagonal = row[0];
    row[0] = i;
    for (let j = 1; j <= b.length; j++) {
      const replaced = diagonal + (code === b.charCodeAt(j - 1) ? 0 : swap);
      diagonal = row[j];
      row[j] = Math.min(replaced, diagonal + 1, row[j - 1] + 1);
    }
  }
  return row[b.length];
}

function renameCost({ kind, text = "" }: Tree, { kind: otherKind, text: other = "" }: Tree): number {
  return kind === otherKind ? editDistance(text, other, 1) / Math.max(text.length, other.length, 1) : 1;
}

function postOrder(root: Tree): { nodes: Tree[]; leftmost: number[]; keyRoots: number[] } {
  const nodes: Tree[] = [];
  const leftmost: number[] = [];
  const visit = (node: Tree): void => {
    const first = nodes.length;
    node.children?.forEach(visit);
    nodes.push(node);
    leftmost.push(first);
  };
  visit(root);
  const keyRoots = [...new Map(leftmost.map((leaf, index) => [leaf, index])).values()].sort((a, b) => a - b);
  return { nodes, leftmost, keyRoots };
}

/** The Zhang-Shasha edit distance between two trees, and the node count of the larger. */
export function treeDistance(rootA: Tree, rootB: Tree): { distance: number; size: number } {
  const [a, b] = [postOrder(rootA), postOrder(rootB)];
  const width = b.nodes.length + 1;
  const tree = new Float64Array((a.nodes.length + 1) * width);
  const forest = new Float64Array(tree.length);
  for (const i of a.keyRoots) {
    for (const j of b.keyRoots) {
      const [firstA, firstB] = [a.leftmost[i], b.leftmost[j]];
      for (let x = firstA; x <= i + 1; x++) forest[x * width + firstB] = x - firstA;
      for (let y = firstB; y <= j + 1; y++) forest[firstA * width + y] = y - firstB;
      for (let x = firstA; x <= i; x++) {
        for (let y = firstB; y <= j; y++) {
          const whole = a.leftmost[x] === firstA && b.leftmost[y] === firstB;
          const matched = whole
            ? forest[x * width + y] + renameCost(a.nodes[x], b.nodes[y])
            : forest[a.leftmost[x] * width + b.leftmost[y]] + tree[x * width + y];
          const best = Math.min(matched, forest[x * width + y + 1] + 1, forest[(x + 1) * width + y] + 1);
          forest[(x + 1) * width + y + 1] = best;
          if (whole) tree[x * width + y] = best;
        }
      }
    }
  }
  const distance = tree[(a.nodes.length - 1) * width + b.nodes.length - 1];
  return { distance, size: Math.max(a.nodes.length, b.nodes.length) };
}
