import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { openMine, press, test } from "./fixture";

test("the keys step through a run", async ({ page }) => {
  await openMine(page);
  await page.locator("canvas").focus();
  const steps = { n: "tick 30", ".": "tick 31", ",": "tick 30", e: "tick 2401", Home: "tick 0" };
  for (const [key, tick] of Object.entries(steps)) {
    await page.keyboard.press(key);
    await expect(page.locator(".readout strong")).toHaveText(tick);
  }
  await page.keyboard.press(">");
  await expect(page.locator(".readout")).toContainText("moves made: 1");
});

test("it goes to any tick, and follows a cart", async ({ page }) => {
  await openMine(page);
  await press(page, "watch");
  await page.getByRole("textbox", { name: "Go to tick" }).fill("1000000000000000001");
  await page.keyboard.press("Enter");
  await expect(page.locator(".readout")).toHaveText("tick 1000000000000000001 · carts: 1");
  await page.getByRole("textbox", { name: "Follow cart" }).fill("7");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Cart 7" })).toBeVisible();
  await expect(page.getByText("At its next junction it goes")).toBeVisible();
});

for (const [kind, mark] of Object.entries({ SVG: "<svg", PNG: "PNG", GIF: "GIF89a" })) {
  test(`it saves ${kind}`, async ({ page }) => {
    await press(page, "watch");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, `Save ${kind}`)]);
    expect(readFileSync(await download.path(), "latin1").slice(0, 100)).toContain(mark);
  });
}

test("sharing what looks like a puzzle input brings a warning first", async ({ page }) => {
  await openMine(page);
  await press(page, "watch");
  await press(page, "Make a link to this map and tick");
  await expect(page.getByRole("alert")).toContainText("looks like a puzzle input");
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveCount(0);
});
