export default function advance({ x, y, d, n }, rows) {
  const to = { x: x + [0, 1, 0, -1][d], y: y + [-1, 0, 1, 0][d] };
  const piece = rows[to.y][to.x];
  if (piece === "+") return { ...to, d: (d + n + 3) % 4, n: (n + 1) % 3 };
  return { ...to, d: { "/": d ^ 1, "\\": 3 - d }[piece] ?? d };
}
