import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { command, openMine, openText, press, save, test } from "./fixture";

const tick = (page) => page.locator(".readout strong");
const story = (page) => page.locator(".story");

async function enter(page, name, number) {
  await page.getByRole("textbox", { name }).fill(number);
  await page.keyboard.press("Enter");
}

test.beforeEach(async ({ page }) => {
  await openMine(page);
  await press(page, "watch");
});

for (const focus of ["canvas", "[type=range]"]) {
  test(`the keys step through a run from ${focus}`, async ({ page }) => {
    await page.locator(focus).focus();
    for (const [key, number] of Object.entries({ n: 30, ".": 31, ",": 30, e: 2401, Home: 0 })) {
      await page.keyboard.press(key);
      await expect(tick(page)).toHaveText(`Tick ${number}`);
    }
    await page.keyboard.press(">");
    await expect(story(page)).toContainText(/move 1.*Cart 0 moved .* Cart 1 moves next/);
    await page.keyboard.press("?");
    await expect(page.getByText("show the whole map")).toBeInViewport();
  });
}

test("each arrow on the slider is one tick", async ({ page }) => {
  for (const number of [1, 2, 3]) {
    await page.getByRole("slider").press("ArrowRight");
    await expect(tick(page)).toHaveText(`Tick ${number}`);
  }
});

test("it goes to any tick without following, and follows a cart when asked", async ({ page }) => {
  const follow = page.getByRole("button", { name: "Follow", exact: true });
  await enter(page, "Go to tick", "1000000000000000001");
  await expect(page.locator(".readout")).toHaveText("Tick 1000000000000000001 · carts: 1");
  await expect(follow).toHaveAttribute("aria-pressed", "false");
  await enter(page, "Follow cart", "7");
  await expect(page.getByText(/Cart 7 .* At its next junction it goes/)).toBeVisible();
  await expect(follow).toHaveAttribute("aria-pressed", "true");
});

test("the list leads to each crash, and keeps covered answers covered", async ({ page }) => {
  const crashes = page.locator(".crashes button");
  await expect(crashes).toHaveCount(8);
  await crashes.nth(1).click();
  await expect(story(page)).toContainText(/Cart \d+ ran into cart \d+ at \d+,\d+/);
  await crashes.first().click();
  await expect(tick(page)).toHaveText("Tick 30");
  await expect(page.locator("main")).not.toContainText("43,98");
  await press(page, "Go to the end");
  await expect(story(page)).toContainText("Cart 7 is the last cart");
  await expect(page.locator("main")).not.toContainText("121,34");
  await press(page, "Show the answers");
  await expect(page.locator("main")).toContainText(/43,98.*121,34/);
});

test("Play stops at a derailment and says why", async ({ page }) => {
  await openText(page, ">- >---\n");
  await expect(page.locator(".readout")).toContainText("carts: 2");
  await press(page, "Play");
  await expect(story(page)).toContainText("cart 0 leaves the track in tick 2");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test("a picture is the command's picture of the moment on the screen", async ({ page }) => {
  await press(page, "Next crash");
  await press(page, "The whole map");
  await page.getByLabel("Light colours").check();
  const atCrash = readFileSync(await save(page, "SVG"), "utf8");
  const file = test.info().outputPath("crash.svg");
  command("render", "examples/mine.txt", "-o", file, "--tick", "30", "--theme", "light", "--no-spoilers");
  expect(atCrash).toBe(readFileSync(file, "utf8"));
  await press(page, "One move back");
  await expect(story(page)).toContainText("move 1");
  expect(readFileSync(await save(page, "SVG"), "utf8")).not.toBe(atCrash);
});

test("pictures that are asked for together are all saved", async ({ page }) => {
  const starts = [];
  page.on("download", async (download) =>
    starts.push(readFileSync(await download.path(), "latin1").slice(1, 4)),
  );
  for (const button of ["GIF of the run", "PNG", "GIF of crash 1"]) await press(page, button);
  await expect.poll(() => starts.toSorted()).toEqual(["IF8", "IF8", "PNG"]);
});

test("sharing what looks like a puzzle input brings a warning first", async ({ page }) => {
  await press(page, "Make a link to this map and tick");
  await expect(page.getByRole("alert")).toContainText("looks like a puzzle input");
  await expect(page.getByLabel("Link to tick")).toHaveCount(0);
});
