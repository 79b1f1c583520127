import { expect } from "@playwright/test";
import { answers, HEAD_ON, mapList, mapText, openMine, press, RING, test, visit } from "./fixture";

test("a link in a second tab, and work in the first, both last", async ({ context }) => {
  const page = await visit(await context.newPage());
  await press(page, "draw");
  await mapText(page).fill(HEAD_ON);
  const second = await visit(await context.newPage(), "./#v1.5.d.09e109WN4apRUFBQqOGK0dXV1dXnAgA");
  await mapText(page).fill(`${HEAD_ON}->-\n`);
  await expect(page.locator(".readout")).toContainText("carts: 3");
  await page.close();
  await second.reload();
  await press(second, "solve");
  await expect(mapText(second)).toHaveValue(RING);
  await mapList(second).selectOption("New map");
  await expect(mapText(second)).toHaveValue(`${HEAD_ON}->-\n`);
});

test("two tabs that change the same map keep both versions", async ({ page, context }) => {
  await mapText(page).fill(RING);
  await expect(page.locator(".readout")).toContainText("carts: 1");
  const second = await visit(await context.newPage());
  await mapText(page).fill(`${RING}first`);
  await expect(page.getByRole("alert")).toBeVisible();
  await mapText(second).fill(`${RING}second`);
  await expect(second.getByRole("status")).toContainText("saved as “New map (2)”");
  await Promise.all([page.reload(), second.reload()]);
  await expect(mapText(page)).toHaveValue(`${RING}first`);
  await expect(mapText(second)).toHaveValue(`${RING}second`);
});

test("uncovering one map's answers in another tab leaves these covered", async ({ page, context }) => {
  const second = await visit(await context.newPage());
  await openMine(page);
  await press(second, "Show the answers");
  await page.reload();
  await expect(mapList(page)).toHaveValue("mine.txt");
  await expect(answers(page)).toHaveText(["??,??", "??,??"]);
});
