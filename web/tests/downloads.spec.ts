// These tests have pages of their own, as the browser reports a failed download on the console.

import { expect, test } from "@playwright/test";
import { answers, HEAD_ON, mapList, openText, press, visit } from "./fixture";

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

for (const file of [
  "worker-*.js",
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
]) {
  test(`if ${file} fails, the solver is not blamed, and can be judged again`, async ({ page, context }) => {
    await visit(page);
    await context.route(`**/${file}`, (route) => route.abort());
    await press(page, "debug");
    await press(page, "My solver");
    await page.getByRole("textbox").fill('print("done")');
    await press(page, "Judge it");
    await expect(page.getByRole("status")).toContainText("Python could not be loaded");
    await expect(page.locator(".report")).toBeEmpty();
    await context.unrouteAll();
    await press(page, "Judge it");
    await expect(page.locator(".report h2")).toBeVisible();
  });
}
