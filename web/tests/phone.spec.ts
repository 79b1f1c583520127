import { expect } from "@playwright/test";
import { answers, openMine, openText, press, test } from "./fixture";

for (const [width, height] of [
  [360, 640],
  [740, 340],
]) {
  test.describe(`on a dark phone of ${width}×${height} with reduced motion`, () => {
    test.use({
      viewport: { width, height },
      hasTouch: true,
      isMobile: true,
      colorScheme: "dark",
      contextOptions: { reducedMotion: "reduce" },
    });

    test("nothing plays by itself, and the map and the buttons have room", async ({ page }) => {
      await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
      for (const tab of ["debug", "draw", "solve", "watch"]) {
        await press(page, tab);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      }
      expect((await page.locator("canvas").boundingBox()).width).toBeGreaterThan(330);
      for (const button of await page.locator(".steps button").all()) {
        const box = await button.boundingBox();
        expect(box.width > 35 && box.height >= 44).toBe(true);
        await expect(button).toHaveText(/\w/);
      }
    });

    test("whatever a tap causes is in sight", async ({ page }) => {
      const inSight = (locator) => expect(locator).toBeInViewport({ ratio: 0.95 });
      await openText(page, "/->-\\\n| x |\n\\---/\n");
      await inSight(page.getByRole("alert"));
      await openMine(page);
      await press(page, "Show the answers");
      await inSight(answers(page).last());
      await press(page, "watch");
      await page.locator(".crashes button").last().tap();
      await inSight(page.locator("canvas"));
      await press(page, "Make a link to this map and tick");
      await inSight(page.getByRole("alert"));
      await press(page, "Make it anyway");
      await inSight(page.getByRole("status").getByText("link"));
      await inSight(page.getByLabel("Link to tick"));
    });
  });
}
