import advance from "./advance.js";

function solve(text) {
  const rows = text.split(/\r?\n/);
  let carts = rows
    .flatMap((row, y) => [...row].map((c, x) => ({ x, y, d: "^>v<".indexOf(c), n: 0 })))
    .filter(({ d }) => d >= 0);
  let first;
  while (carts.length > 1) {
    for (const cart of carts.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
      if (!carts.includes(cart)) continue;
      const { x, y } = Object.assign(cart, advance(cart, rows));
      const away = carts.filter((c) => c.x !== x || c.y !== y);
      if (away.length === carts.length - 1) continue;
      first ??= [x, y];
      carts = away;
    }
  }
  return { first, last: [carts[0].x, carts[0].y] };
}

export { solve };
