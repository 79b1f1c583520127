// These tests have pages of their own, as the browser reports a failed download on the console.

import { expect, test } from "@playwright/test";
import { answers, HEAD_ON, headline, judge, mapList, openText, press, visit } from "./fixture";

test("a map that is opened while the engine loads gets its own answers", async ({ page, context }) => {
  let finishDownload: (value?: unknown) => void;
  const held = new Promise((resolve) => {
    finishDownload = resolve;
  });
  await context.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.goto("./");
  await openText(page, HEAD_ON);
  await expect(mapList(page)).toHaveValue("input.txt");
  await press(page, "Show the answers");
  await expect(page.getByText("The page is still loading.")).toBeVisible();
  await expect(answers(page)).toHaveText(["…", "…"]);
  finishDownload();
  await expect(answers(page)).toHaveText(["3,0", "none"]);
  await expect(page.getByRole("status")).toBeEmpty();
});

for (const file of ["*.wasm", "worker-*.js"]) {
  test(`if ${file} fails, it says so, and trying again keeps the map`, async ({ page, context }) => {
    await context.route(`**/${file}`, (route) => route.abort());
    await page.goto("./");
    await expect(page.getByRole("status")).toContainText("could not be loaded");
    await openText(page, HEAD_ON);
    await expect(mapList(page)).toHaveValue("input.txt");
    await context.unrouteAll();
    await press(page, "Try again");
    await press(page, "Show the answers");
    await expect(answers(page)).toHaveText(["3,0", "none"]);
  });
}

const NEEDED_TO_JUDGE = {
  "worker-*.js": "console.log(1);",
  "*debugger*.wasm": "console.log(1);",
  "pyodide.mjs": "print(1)",
  "pyodide.asm.wasm": "print(1)",
  "python_stdlib.zip": "print(1)",
  "numpy.whl": "import numpy",
};
for (const [file, code] of Object.entries(NEEDED_TO_JUDGE)) {
  test(`if ${file} fails, the solver is not blamed, and can be judged again`, async ({ page, context }) => {
    await visit(page);
    await context.route(`**/${file}`, (route) => route.abort());
    await judge(page, code);
    await expect(page.getByRole("status")).toContainText("could not be loaded");
    await expect(headline(page)).toHaveCount(0);
    await context.unrouteAll();
    await press(page, "Judge it");
    await expect(headline(page)).toBeVisible({ timeout: 60_000 });
  });
}

test("if the Debug tab fails to load, it says so, and can be tried again", async ({ page, context }) => {
  await visit(page);
  await context.route("**/debug-*.js", (route) => route.abort());
  await press(page, "debug");
  await expect(page.getByRole("status")).toContainText("could not be loaded");
  await context.unrouteAll();
  await press(page, "Try again");
  await expect(page.getByLabel("Your answer")).toBeVisible();
});
