import { expect } from "@playwright/test";
import { press, test } from "./fixture";

const textOf = (page) => page.getByLabel("The map as text");

async function type(page, keys) {
  await page.locator("canvas").focus();
  for (const key of keys) await page.keyboard.press(key);
}

test.beforeEach(async ({ page }) => {
  await press(page, "draw");
  await press(page, "Start afresh");
  await expect(textOf(page)).toHaveValue(/^\s*$/);
});

test("a loop and a cart are drawn by keyboard, survive a reload, and are undone", async ({ page }) => {
  await type(page, " llljj ");
  await expect(textOf(page)).toHaveValue("/--\\\n|  |\n\\--/\n");
  await press(page, "cart");
  await type(page, "h ");
  await expect(textOf(page)).toHaveValue("/--\\\n|  |\n\\->/\n");
  await expect(page.locator(".cell")).toHaveText(["none", "2,2"]);
  await page.reload();
  await expect(textOf(page)).toHaveValue("/--\\\n|  |\n\\->/\n");
  await press(page, "Undo");
  await expect(textOf(page)).toHaveValue("/--\\\n|  |\n\\--/\n");
});

test("a rail is dragged out, and its loose ends are counted", async ({ page }) => {
  await press(page, "rail");
  await page.locator("canvas").dragTo(page.locator("canvas"), {
    sourcePosition: { x: 200, y: 200 },
    targetPosition: { x: 400, y: 200 },
  });
  await expect(textOf(page)).toHaveValue(/---/);
  await expect(page.getByText("Loose ends, ringed in amber: 2")).toBeVisible();
});

test("a link carries a generated map to another browser", async ({ page, browser }) => {
  await press(page, "Generate");
  await expect(textOf(page)).toHaveValue(/\+/);
  await press(page, "Make a link to this map and tick");
  const other = await browser.newPage();
  await other.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(other.getByRole("heading", { name: "Look closer" })).toBeVisible();
  await press(other, "draw");
  await expect(textOf(other)).toHaveValue(await textOf(page).inputValue());
  await other.close();
});
