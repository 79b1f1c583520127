import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import {
  command,
  editor,
  headline,
  JAVASCRIPT,
  judge,
  openMine,
  openText,
  PYTHON,
  press,
  test,
  typeCode,
  visit,
} from "./fixture";

const MINE = readFileSync("../examples/mine.txt", "utf8");
const INDENTED = [1, 2, 3, 4, 5]
  .map((seed) => command("generate", "--seed", `${seed}`))
  .find((map) => map[0] === " ");
const report = (page) => page.locator(".report");
const markedLine = (page) => page.locator(".cm-line:has(.cm-lintRange-error)");

// The page must say what the library's own tests have recorded. It may add how it ran the solver.
async function expectReport(page, name) {
  const snapshot = readFileSync(`../tests/library/snapshots/library__reports__${name}.snap`, "utf8");
  await expect(headline(page)).toBeVisible({ timeout: 60_000 });
  const shown = await page.locator(".report :is(h2, h3, p, pre)").allTextContents();
  const words = (text) => text.trim().split(/\s+/).join(" ");
  expect(words(shown.join(" "))).toContain(words(snapshot.split("\n---\n")[1]));
}

async function openFiles(page, files) {
  const given = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.getByLabel(/Open (a file|files)/).setInputFiles(given);
  await expect(page.getByLabel("Your solvers")).toHaveValue(/day13/);
}

test("a rejected answer is looked into, and the report belongs to its map", async ({ page }) => {
  await openMine(page);
  await press(page, "debug");
  await page.getByLabel("Your answer").fill("34,121");
  await press(page, "Explain");
  await expectReport(page, "answer_no_spoilers");
  await page.getByLabel("Your maps").selectOption("Our example");
  await expect(report(page)).toHaveCount(0);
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
  await expect(page.locator(".readout strong")).toHaveText("Tick 4");
});

test("a solver gets the report that it gets from the library", async ({ page }) => {
  await judge(page, JAVASCRIPT.replace("[cart.x, cart.y].join", "[cart.y, cart.x].join"));
  await expectReport(page, "swapped");
  await judge(page, 'console.log("done");');
  await expectReport(page, "unreadable");
});

test("a pasted solver is mended in the editor, and a reload keeps its report and its scene", async ({
  page,
}) => {
  await judge(page, PYTHON.replace("sorted(carts)", "list(carts)"));
  await expect(report(page)).toContainText("wrong-move-order", { timeout: 60_000 });
  await expect(report(page)).not.toContainText("your input");
  await page.reload();
  await expect(report(page)).toContainText("wrong-move-order");
  await page.getByRole("button", { name: "Watch tick" }).first().click();
  await expect(page.getByRole("button", { name: "Close this scene" })).toBeVisible();
  await typeCode(page, PYTHON);
  await expect(page.getByText("You have changed your solver")).toBeVisible();
  await page.keyboard.press("Control+Enter");
  await expect(headline(page)).toContainText("right in both parts", { timeout: 60_000 });
});

test("the code runs on the failing map, and what it prints is compared", async ({ page }) => {
  const faulty = JAVASCRIPT.replace("cart.turns++ % 3", "cart.turns++ % 2");
  await judge(page, faulty);
  await expect(headline(page)).toContainText("Failed");
  await typeCode(
    page,
    faulty.replace("  carts.sort", "  console.log(carts.map(({ x, y }) => [x, y]));\n  carts.sort"),
  );
  await press(page, "Run my code on the failing map");
  await expect(page.locator(".rerun > pre")).toContainText("[ [ ");
  await expect(page.locator(".rerun h2.bad")).toContainText("tick");
});

const FAULTS = {
  "a Python error": ["def main():\n    rows = open(0).read()\n    return rows[10**6]\nmain()", "rows[10**6]"],
  "a Python syntax error": ["import sys\ndef main(:\n    print(1)", "def main(:"],
  "a Python loop": [
    "def step():\n    for _ in range(999):\n        pass\nprint('so far')\nn = 1\nwhile n:\n    step()",
    "while n:",
  ],
  "a JavaScript error": ["async function main() {\n  await null;\n  null.x;\n}\nmain();", "null.x;"],
  "a TypeScript error": [
    "interface Cart {\n  x: number;\n}\nconst carts: Cart[] = [];\nconsole.log(carts[0].x);",
    "carts[0].x",
  ],
  "a JavaScript syntax error": ["const a = 1;\nconst b = ;\nconsole.log(a);", "const b = ;"],
  "a JavaScript loop": [
    "function step() {\n  for (let i = 0; i < 999; i++);\n}\nconsole.log('so far');\nwhile (true) step();",
    "while (true)",
  ],
};
test("errors and endless loops are marked at their lines", async ({ page }) => {
  for (const [name, [code, line]] of Object.entries(FAULTS)) {
    await judge(page, code);
    await expect(markedLine(page), name).toContainText(line, { timeout: 60_000 });
    if (name.endsWith("loop")) await expect(report(page)).toContainText("so far");
  }
});

test("nothing lives on from one run to the next", async ({ page }) => {
  const leaves =
    'import os, sys\nassert not os.path.exists("run.log") and not hasattr(sys, "seen")\nopen("run.log", "w").close()\nsys.seen = True\n';
  await judge(page, leaves + PYTHON);
  await expect(headline(page)).toContainText("right in both parts", { timeout: 60_000 });
});

const readsFrom = (text) => PYTHON.replace(/with open.*\n.*file.read\(\)/, () => `rows = ${text}`);
const DAMAGED = {
  "its quotes": { "day13.py": readsFrom(`"""${MINE}"""`) },
  "a lost indent": { "day13.py": readsFrom('open("input.txt").read()'), "input.txt": INDENTED.trimStart() },
};
for (const [name, files] of Object.entries(DAMAGED)) {
  test(`an input that is damaged by ${name} is at fault`, async ({ page }) => {
    await openFiles(page, files);
    await press(page, "Judge it");
    await expect(report(page)).toContainText("Cause: your file", { timeout: 60_000 });
  });
}

test("the open map is the input of a solver that brings none, exactly as it is", async ({ page }) => {
  await openText(page, INDENTED.trimStart());
  await judge(page, readsFrom('open("../inputs/13.txt").read()'));
  await expect(report(page)).toContainText(/the open map “input.txt”.*Cause: your file/, { timeout: 60_000 });
});

test("a solver in another language is refused, and none replaces another", async ({ page }) => {
  await openFiles(page, { "day13.py": "print(1)" });
  await openFiles(page, { "day13.py": "print(2)" });
  await page
    .getByLabel("Open files")
    .setInputFiles({ name: "Day13.java", mimeType: "", buffer: Buffer.from("class") });
  await expect(page.getByRole("status")).toContainText("For another language");
  await page.getByLabel("Your solvers").selectOption("day13.py");
  await expect(editor(page)).toHaveText("print(1)");
});

test("a solver that never ends can be cancelled", async ({ page }) => {
  await judge(page, "for (;;);");
  await press(page, "Cancel");
  await judge(page, JAVASCRIPT);
  await expect(headline(page)).toContainText("Passed");
});

test("a solver cannot reach another host", async ({ context }) => {
  let visits = 0;
  const server = createServer((_, response) => response.end(String(++visits)));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  // A page of its own, as the browser reports the refusal on the console.
  const page = await visit(await context.newPage());
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  await judge(
    page,
    `const timer = setInterval(() => {}, 1);\nawait fetch("${address}", { mode: "no-cors" });`,
  );
  await expect(page.locator(".report pre")).toContainText("Failed to fetch");
  server.close();
  expect(visits).toBe(0);
});
