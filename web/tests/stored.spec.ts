// Each released version of a link and of the saved state has a sample here, which must never change.

import { deflateRawSync } from "node:zlib";
import { expect } from "@playwright/test";
import { press, test } from "./fixture";

const MAP = "/->--\\\n|    |\n\\----/\n";

test("a link of version 1 opens", async ({ page }) => {
  await page.goto("./#v1.5.d.09e109WN4apRUFBQqOGK0dXV1dXnAgA");
  await expect(page.locator(".readout")).toHaveText("tick 5 · carts: 1");
  await press(page, "draw");
  await expect(page.getByLabel("The map as text")).toHaveValue(MAP);
});

test("saved state of version 1 opens", async ({ page }) => {
  const state = {
    map: { text: MAP, isDrawn: true },
    undo: [{ text: "->-\n", isDrawn: true }],
    tick: "5",
    tab: "debug",
    isRevealed: true,
    draft: "half typed",
    answer: "1,2",
    part: "1",
    log: "a log",
    source: "a solver",
    language: "javascript",
  };
  // From a blank page of the same origin, where ours is not running and cannot save over it.
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto("./blank");
  await page.evaluate(async (state) => {
    const opening = indexedDB.open("keyval-store");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const writing = opening.result.transaction("keyval", "readwrite");
    for (const [name, value] of Object.entries(state))
      writing.objectStore("keyval").put(value, `minecart.v1.${name}`);
    await new Promise((resolve) => writing.addEventListener("complete", resolve));
  }, state);
  await page.goto("./");
  await expect(page.locator(".readout")).toHaveText("tick 5 · carts: 1");
  await expect(page.getByLabel("Your answer")).toHaveValue("1,2");
  await expect(page.getByRole("combobox")).toHaveValue("1");
  await press(page, "A log");
  await expect(page.getByRole("textbox")).toHaveValue("a log");
  await press(page, "My solver");
  await expect(page.getByRole("textbox")).toHaveValue("a solver");
  await expect(page.getByRole("combobox")).toHaveValue("javascript");
  await press(page, "draw");
  await expect(page.locator(".cell")).toHaveText(["none", "2,0"]);
  await expect(page.getByLabel("The map as text")).toHaveValue("half typed");
  await press(page, "Undo");
  await expect(page.getByLabel("The map as text")).toHaveValue("->-\n");
});

test("a link that is cut short, or unpacks to too much, is refused", async ({ page }) => {
  const huge = deflateRawSync("-".repeat(9 << 20)).toString("base64url");
  await page.goto(`./#v1.0.t.${huge}`);
  await expect(page.getByRole("status")).toContainText("too large for the page");
  await page.goto(`./#v1.0.t.${huge.slice(0, 40)}`);
  await expect(page.getByRole("status")).toContainText("cut short");
});
