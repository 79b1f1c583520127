import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { openMine, openText, press, test } from "./fixture";

test("it opens on a running map, with the answers covered until asked for", async ({ page }) => {
  await expect(page.locator(".readout strong")).not.toHaveText("tick 0");
  await openMine(page);
  await expect(page.locator(".cell")).toHaveText(["??,??", "??,??"]);
  await press(page, "Show the answers");
  await expect(page.locator(".cell")).toHaveText(["43,98", "121,34"]);
});

test("a file that PowerShell saved gives the same answers", async ({ page }) => {
  const text = readFileSync("../examples/mine.txt", "utf8").replaceAll("\n", "\r\n");
  await openText(page, `\ufeff${text}`, "utf16le");
  await expect(page.getByRole("heading", { name: "The map" })).toBeVisible();
  await press(page, "Show the answers");
  await expect(page.locator(".cell")).toHaveText(["43,98", "121,34"]);
});

test("a refusal shows its place, and the text as text", async ({ page }) => {
  await openText(page, "/->-\\\n|<b>x</b>\n\\---/\n");
  await expect(page.getByRole("alert")).toContainText("Line 2, column 3");
  await expect(page.getByRole("alert").locator("pre")).toContainText("<b>x</b>");
  await expect(page.locator(".answers")).toHaveCount(0);
});

test("a map that is too large is refused", async ({ page }) => {
  await openText(page, "-".repeat(9 << 20));
  await expect(page.getByRole("alert")).toContainText("too large for the page");
});

test.describe("on a dark phone with reduced motion", () => {
  test.use({
    viewport: { width: 360, height: 740 },
    colorScheme: "dark",
    contextOptions: { reducedMotion: "reduce" },
  });

  test("nothing plays by itself, and no part is wider than the screen", async ({ page }) => {
    for (const tab of ["watch", "debug", "solve", "draw"]) {
      await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
      await press(page, tab);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});
