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
  await page.getByLabel("Language").selectOption(language);
  await press(page, "Judge it");
}

// The page must say what the library's own tests have recorded.
async function expectReport(page, name) {
  const snapshot = readFileSync(`../tests/library/snapshots/library__reports__${name}.snap`, "utf8");
  await expect(page.locator(".report h2")).toBeVisible({ timeout: 60_000 });
  const shown = await page.locator(".report :is(h2, h3, p, pre)").allTextContents();
  const words = (text) => text.trim().split(/\s+/).join(" ");
  expect(words(shown.join(" "))).toBe(words(snapshot.split("\n---\n")[1]));
}

test("a rejected answer is looked into", async ({ page }) => {
  await openMine(page);
  await press(page, "debug");
  await page.getByLabel("Your answer").fill("34,121");
  await press(page, "Explain");
  await expectReport(page, "answer_no_spoilers");
});

test("a log's first wrong tick opens in the player", async ({ page }) => {
  await openText(page, "/->----------\\\n|            |\n\\---------<--/\n");
  await expect(page.getByRole("heading", { name: "input.txt" })).toBeVisible();
  await press(page, "debug");
  await press(page, "A log");
  const log = [3, 4, 5, 7, 8, 9, 10, 11].map((x, at) => `[(${x}, 0), (${9 - at}, 2)]\n`);
  await page.getByRole("textbox").fill(log.join(""));
  await press(page, "Find the first wrong tick");
  await expectReport(page, "log_wrong");
  await press(page, "Watch tick 4");
  await expect(page.locator(".readout strong")).toHaveText("Tick 4");
});

test("a solver gets the report that it gets from the library", async ({ page }) => {
  const swapped = JAVASCRIPT.replace("a.x - b.x || a.y - b.y", "a.y - b.y || a.x - b.x");
  await judge(page, "javascript", swapped.replace('cart.x + "," + cart.y', 'cart.y + "," + cart.x'));
  await expectReport(page, "swapped");
  await judge(page, "javascript", 'console.log("done");');
  await expectReport(page, "unreadable");
});

test("a right Python solver passes, and a wrong one has its mistake named", async ({ page }) => {
  await judge(page, "python", PYTHON);
  await expect(page.locator("h2.good")).toContainText("right in both parts", { timeout: 90_000 });
  await judge(page, "python", PYTHON.replace("sorted(carts)", "list(carts)"));
  await expect(page.locator("h2.bad")).toContainText("prints a wrong answer");
  await expect(page.locator(".card h3").first()).toContainText("wrong-move-order");
  await page.getByRole("button", { name: "Watch tick" }).first().click();
  await expect(page.getByRole("button", { name: "Close this scene" })).toBeVisible();
});

test("a JavaScript solver has its mistake named", async ({ page }) => {
  await judge(page, "javascript", JAVASCRIPT);
  await expect(page.locator("h2.bad")).toContainText("prints a wrong answer");
  await expect(page.locator(".card h3").first()).toContainText("wrong-move-order");
});

test("a solver that never ends can be cancelled", async ({ page }) => {
  await judge(page, "javascript", "for (;;);");
  await press(page, "Cancel");
  await judge(page, "javascript", JAVASCRIPT);
  await expect(page.locator("h2.bad")).toContainText("prints a wrong answer");
});

test("a solver cannot reach another host", async ({ context }) => {
  let visits = 0;
  const server = createServer((_, response) => response.end(String(++visits)));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  // A page of its own, as the browser reports the refusal on the console.
  const page = await context.newPage();
  await page.goto("./");
  await expect(page.locator(".readout")).toContainText("carts:");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  await judge(page, "javascript", `await fetch("${address}", { mode: "no-cors" });`);
  await expect(page.locator("pre")).toContainText("Failed to fetch");
  server.close();
  expect(visits).toBe(0);
});
