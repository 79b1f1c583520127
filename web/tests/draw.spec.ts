import { expect } from "@playwright/test";
import { answers, expectCommandToAgree, mapList, mapText, press, test, visit } from "./fixture";

async function type(page, keys) {
  await page.locator("canvas").focus();
  for (const key of keys) await page.keyboard.press(key);
}

/** Drags through the middles of these cells of a blank sheet. */
async function drag(page, ...cells) {
  const box = await page.locator("canvas").boundingBox();
  const places = cells.map(([x, y]) => [box.x + 31 + 30 * x, box.y + 31 + 30 * y]);
  await page.mouse.move(...places[0]);
  await page.mouse.down();
  for (const place of places.slice(1)) await page.mouse.move(...place);
  await page.mouse.up();
}

const expectText = (page, ...rows) =>
  expect.poll(async () => (await mapText(page).inputValue()).trimEnd().split(/ *\n/)).toEqual(rows);

test.beforeEach(async ({ page }) => {
  await press(page, "draw");
  await expect(mapText(page)).toHaveValue("");
  await expect(page.getByText("This map is empty.")).toBeVisible();
});

test("a loop and a cart are drawn by keyboard, undone and redone, and survive a reload", async ({ page }) => {
  await type(page, " llljj ");
  await expectText(page, "/--\\", "|  |", "\\--/");
  await press(page, "cart");
  await type(page, "h ");
  await expect(answers(page)).toHaveText(["none", "2,2"]);
  await type(page, ["Control+z"]);
  await expectText(page, "/--\\", "|  |", "\\--/");
  await press(page, "Redo");
  await expect(answers(page)).toHaveText(["none", "2,2"]);
  await page.reload();
  await expectText(page, "/--\\", "|  |", "\\->/");
});

test("four unsteady drags close a loop, and the eraser and a tap change one cell each", async ({ page }) => {
  await press(page, "rail");
  await drag(page, [0, 0], [2, 0.7], [4, 0]);
  await expect(page.getByText("Loose ends (orange rings): 2")).toBeVisible();
  await drag(page, [4, 0], [4.6, 2], [4, 3]);
  await drag(page, [4, 3], [0, 3]);
  await drag(page, [0, 3], [0, 0]);
  await expectText(page, "/---\\", "|   |", "|   |", "\\---/");
  await press(page, "erase");
  await drag(page, [0, 1], [3, 1], [3, 3]);
  await expectText(page, "/---\\", "    |", "|   |", "\\-- /");
  await press(page, "rail");
  await drag(page, [0, 1]);
  await drag(page, [3, 3]);
  await expectText(page, "/---\\", "|   |", "|   |", "\\---/");
});

test("carts snap to rails, and the command gives a drawing's answers", async ({ page }) => {
  await drag(page, [2, 2], [8, 6]);
  await press(page, "cart");
  for (const cell of [
    [4, 1],
    [9, 4],
    [5, 6],
  ])
    await drag(page, cell);
  await expect(page.locator(".readout")).toContainText("carts: 3");
  await expectCommandToAgree(page);
});

test("a drawing that the command refuses is refused here too, and can be mended", async ({ page }) => {
  await mapText(page).fill("   \n\n/>-<\\\n\\->-/\n");
  await press(page, "rail");
  await drag(page, [0, 0], [2, 0]);
  await expect(page.getByRole("alert")).toContainText("not part of the track");
  await press(page, "erase");
  await drag(page, [0, 0], [2, 0]);
  await expectCommandToAgree(page);
});

test("fast typing loses nothing, and is undone in one step", async ({ page }) => {
  await page.getByLabel("Width").fill("250");
  await page.getByLabel("Height").fill("250");
  await press(page, "Generate");
  await expect(mapList(page)).toHaveValue("Random 250×250");
  const generated = await mapText(page).inputValue();
  await mapText(page).press("ControlOrMeta+Home");
  await page.keyboard.type("-".repeat(30));
  await expect(mapText(page)).toHaveValue("-".repeat(30) + generated);
  await page.keyboard.press("Control+z");
  await expect(mapText(page)).toHaveValue(generated);
  await page.keyboard.press("Control+Shift+Z");
  await expect(mapText(page)).toHaveValue("-".repeat(30) + generated);
});

test("a link carries a map to another browser, and no change of one character opens another", async ({
  page,
  browser,
}) => {
  await mapText(page).fill("/>-<\\\n\\->-/\n");
  await press(page, "Make a link to this map and tick");
  const link = await page.getByLabel("Link to tick 0").inputValue();
  const other = await visit(await browser.newPage(), link);
  await press(other, "draw");
  await expect(mapText(other)).toHaveValue(await mapText(page).inputValue());
  // Before this come gzip's time stamp and the like, which say nothing about the map.
  for (let at = link.indexOf("#v2.") + 18; at < link.length - 1; at++) {
    await other.goto(`${link.slice(0, at)}${link[at] === "A" ? "B" : "A"}${link.slice(at + 1)}`);
    await expect(other).not.toHaveURL(/#/);
  }
  await expect(other.getByRole("status")).toContainText("This link is damaged");
  await expect(mapList(other).locator("option")).toHaveCount(2);
  await other.close();
});
