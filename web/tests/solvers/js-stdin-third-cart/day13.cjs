// Tests the 'data' and 'end' events of stdin. Fault: wrecks can be hit until the tick ends.
let input = "";
process.stdin.resume();
process.stdin.setEncoding("utf8");
process.stdin.on("data", (chunk) => {
  input += chunk;
});
process.stdin.on("end", () => main(input.split("\n")));

function main(rows) {
  let carts = rows.reduce(
    (all, row, y) =>
      all.concat([...row.matchAll(/[<>^v]/g)].map((m) => ({ x: m.index, y, d: "^>v<".indexOf(m[0]), n: 0 }))),
    [],
  );
  const answers = [];
  while (carts.length > 1) {
    carts
      .sort((a, b) => (a.y === b.y ? a.x - b.x : a.y - b.y))
      .forEach((c) => {
        if (c.crashed) return;
        c.x += [0, 1, 0, -1][c.d];
        c.y += [-1, 0, 1, 0][c.d];
        const piece = rows[c.y].charAt(c.x);
        if (piece === "+") c.d = (c.d + 3 + (c.n++ % 3)) % 4;
        else if ("/\\".includes(piece)) c.d ^= piece === "/" ? 1 : 3;
        for (const o of carts) {
          if (o === c || o.x !== c.x || o.y !== c.y) continue;
          o.crashed = c.crashed = true;
          answers[0] ||= `${c.x},${c.y}`;
        }
      });
    carts = carts.filter((c) => !c.crashed);
  }
  answers[1] = carts.map((c) => `${c.x},${c.y}`).join();
  process.stdout.write(`Part 1: ${answers[0]}\nPart 2: ${answers[1]}\n`);
}
