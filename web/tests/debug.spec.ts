import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { openMine, openText, press, test } from "./fixture";

const PYTHON = readFileSync("tests/solver.py", "utf8");
const JAVASCRIPT = String.raw`
import fs from "node:fs";
const rows = fs.readFileSync(0, "utf8").split("\n");
const ways = { "^": [0, -1], v: [0, 1], "<": [-1, 0], ">": [1, 0] };
let carts = rows.flatMap((row, y) => [...row].flatMap((c, x) => (ways[c] ? [{ x, y, way: ways[c], turns: 0 }] : [])));
for (;;) {
  carts.sort((a, b) => a.x - b.x || a.y - b.y);
  for (const cart of carts) {
    const [dx, dy] = cart.way;
    const piece = rows[(cart.y += dy)][(cart.x += dx)];
    if (piece === "+") cart.way = [[dy, -dx], [dx, dy], [-dy, dx]][cart.turns++ % 3];
    cart.way = { "/": [-dy, -dx], "\\": [dy, dx] }[piece] ?? cart.way;
    if (carts.some((other) => other !== cart && other.x === cart.x && other.y === cart.y)) {
      console.log(cart.x + "," + cart.y);
      process.exit();
    }
  }
}`;

async function judge(page, language, source) {
  await press(page, "debug");
  await press(page, "My solver");
  await page.getByRole("textbox").fill(source);
  await page.getByRole("combobox").selectOption(language);
  await press(page, "Judge it");
}

test("a rejected answer is looked into", async ({ page }) => {
  await openMine(page);
  await press(page, "debug");
  await page.getByLabel("Your answer").fill("34,121");
  await press(page, "Explain");
  await expect(page.locator("h2.bad")).toHaveText("34,121 is wrong for part 2.");
  await expect(page.locator(".card h3").first()).toHaveText("x-and-y-swapped");
});

test("a log's first wrong tick opens in the player", async ({ page }) => {
  await openText(page, "/->--------\\\n|          |\n\\-------<--/\n");
  await expect(page.getByRole("heading", { name: "The map" })).toBeVisible();
  await press(page, "debug");
  await press(page, "A log");
  await page
    .getByRole("textbox")
    .fill([3, 4, 5, 5, 6].map((x, at) => `[(${x}, 0), (${7 - at}, 2)]`).join("\n"));
  await press(page, "Find the first wrong tick");
  await expect(page.locator("h2.bad")).toHaveText("The log goes wrong in tick 4.");
  await press(page, "Watch tick 4");
  await expect(page.locator(".readout strong")).toHaveText("tick 4");
});

test("a right Python solver passes, and a wrong one has its mistake named", async ({ page }) => {
  await judge(page, "python", PYTHON);
  await expect(page.locator("h2.good")).toContainText("right in both parts", { timeout: 90_000 });
  await judge(page, "python", PYTHON.replace("sorted(carts)", "list(carts)"));
  await expect(page.locator("h2.bad")).toContainText("gives a wrong answer");
  await expect(page.locator(".card h3").first()).toHaveText("wrong-move-order");
  await page.getByRole("button", { name: "Watch tick" }).first().click();
  await expect(page.getByRole("button", { name: "Back to your map" })).toBeVisible();
});

test("a JavaScript solver has its mistake named", async ({ page }) => {
  await judge(page, "javascript", JAVASCRIPT);
  await expect(page.locator("h2.bad")).toContainText("gives a wrong answer");
  await expect(page.locator(".card h3").first()).toHaveText("wrong-move-order");
});

test("a solver that never ends can be cancelled", async ({ page }) => {
  await judge(page, "javascript", "for (;;);");
  await press(page, "Cancel");
  await judge(page, "javascript", JAVASCRIPT);
  await expect(page.locator("h2.bad")).toContainText("gives a wrong answer");
});

test("a solver cannot reach another host", async ({ context }) => {
  let visits = 0;
  const server = createServer((_, response) => response.end(String(++visits)));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  // A page of its own, as the browser reports the refusal on the console.
  const page = await context.newPage();
  await page.goto("./");
  await expect(page.locator(".readout")).not.toContainText("carts: 0");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  await judge(page, "javascript", `await fetch("${address}", { mode: "no-cors" });`);
  await expect(page.locator("pre")).toContainText("Failed to fetch");
  server.close();
  expect(visits).toBe(0);
});
