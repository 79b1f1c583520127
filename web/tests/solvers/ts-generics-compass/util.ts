export type Arrow = "^" | ">" | "v" | "<";

export const STEP = { "^": [0, -1], ">": [1, 0], v: [0, 1], "<": [-1, 0] } satisfies Record<Arrow, number[]>;

export function sortedBy<T>(items: Iterable<T>, key: (item: T) => number): T[] {
  return [...items].sort((a, b) => key(a) - key(b));
}
