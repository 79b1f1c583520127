// Tests a throw in a callback of fs.readFile, on some maps only. Fault: (0 - 1) % 4 is no direction.
const fs = require("node:fs");

const DIRS = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];

fs.readFile(`${__dirname}/input.txt`, "utf8", (err, data) => {
  if (err) throw err;
  const map = data.split("\n").map((line) => line.split(""));
  let carts = map.flatMap((row, y) =>
    row.flatMap((c, x) => ("^>v<".includes(c) ? { x, y, dir: "^>v<".indexOf(c), turns: 0 } : [])),
  );
  let reported = false;
  while (carts.length > 1) {
    carts.sort((a, b) => a.y - b.y || a.x - b.x);
    for (const cart of carts) {
      if (cart.gone) continue;
      cart.x += DIRS[cart.dir].x;
      cart.y += DIRS[cart.dir].y;
      switch (map[cart.y][cart.x]) {
        case "/":
          cart.dir ^= 1;
          break;
        case "\\":
          cart.dir ^= 3;
          break;
        case "+":
          cart.dir = (cart.dir + (cart.turns++ % 3) - 1) % 4;
      }
      const other = carts.find((o) => o !== cart && !o.gone && o.x === cart.x && o.y === cart.y);
      if (!other) continue;
      if (!reported) console.log("Part 1: %s,%s", cart.x, cart.y);
      reported = cart.gone = other.gone = true;
    }
    carts = carts.filter((c) => !c.gone);
  }
  console.log("Part 2: %s,%s", carts[0].x, carts[0].y);
});
