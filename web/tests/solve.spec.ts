import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { answers, HEAD_ON, mapList, mapText, openMine, openText, paste, press, RING, test } from "./fixture";

const MINE = readFileSync("../examples/mine.txt", "utf8");

test("it opens on a running map, with the answers covered until asked for", async ({ page }) => {
  await expect(page.locator(".readout strong")).not.toHaveText("Tick 0");
  await openMine(page);
  await expect(answers(page)).toHaveText(["??,??", "??,??"]);
  await press(page, "Show the answers");
  await expect(answers(page)).toHaveText(["43,98", "121,34"]);
});

test("a file that PowerShell saved gives the same answers, and can be edited", async ({ page }) => {
  await openText(page, `\ufeff${MINE.replaceAll("\n", "\r\n")}`, "input.txt", "utf16le");
  await expect(mapList(page)).toHaveValue("input.txt");
  await press(page, "Show the answers");
  await expect(answers(page)).toHaveText(["43,98", "121,34"]);
  await expect(mapText(page)).toHaveValue(MINE);
});

test("a refusal shows its place and the text as text, on every tab and after a reload", async ({ page }) => {
  await openText(page, "/->-\\\n|<b>x</b>\n\\---/\n");
  await expect(page.getByRole("alert").locator("pre")).toContainText("<b>x</b>");
  for (const tab of ["watch", "draw", "debug", "solve"]) {
    await press(page, tab);
    await expect(page.getByRole("alert")).toContainText("Line 2, column 3");
  }
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("Line 2, column 3");
  await expect(answers(page)).toHaveCount(0);
});

test("a pasted text is mended where it was pasted, and is read by the command's rules", async ({ page }) => {
  await mapText(page).focus();
  await paste(page, `Input:\n${MINE}`);
  await expect(page.getByRole("alert")).toContainText("elete");
  await page.keyboard.press("ControlOrMeta+Home");
  for (const _ of "Input:") await page.keyboard.press("Delete");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.press("Enter");
  await press(page, "Show the answers");
  await expect(answers(page)).toHaveText(["43,98", "121,34"]);
});

test("a second paste is a new map, with its answers covered", async ({ page }) => {
  await mapText(page).focus();
  await paste(page, RING);
  await press(page, "Show the answers");
  await mapText(page).focus();
  await paste(page, HEAD_ON);
  await expect(mapList(page).locator("option")).toHaveText(["Our example", "Pasted map", "Pasted map (2)"]);
  await expect(mapText(page)).toHaveValue(HEAD_ON);
  await expect(answers(page)).toHaveText(["??,??", "??,??"]);
});

test("a file that is opened again has its own answers, and is listed once", async ({ page }) => {
  for (const [name, text, last] of [
    ["a.txt", RING, "2,0"],
    ["b.txt", HEAD_ON, "none"],
    ["a.txt", RING, "2,0"],
  ]) {
    await openText(page, text, name);
    await expect(mapList(page)).toHaveValue(name);
    await press(page, "Show the answers");
    await expect(answers(page).last()).toHaveText(last);
  }
  await expect(mapList(page).locator("option")).toHaveCount(3);
});

test("an edit leaves an opened file as it was, and can be undone after a reload", async ({ page }) => {
  await openText(page, RING);
  await expect(mapText(page)).toHaveValue(RING);
  await mapText(page).clear();
  await expect(mapList(page)).toHaveValue("input.txt, edited");
  await page.reload();
  await press(page, "Undo");
  await expect(mapText(page)).toHaveValue(RING);
  await expect(mapList(page).locator("option")).toHaveText(["Our example", "input.txt", "input.txt, edited"]);
});

test("a map is renamed, and is deleted only when the user agrees", async ({ page }) => {
  await openText(page, RING);
  page.once("dialog", (dialog) => dialog.accept("<b>ring</b>"));
  await press(page, "Rename");
  await expect(mapList(page).locator("option")).toHaveText(["Our example", "<b>ring</b>"]);
  page.once("dialog", (dialog) => dialog.dismiss());
  await press(page, "Delete");
  await page.reload();
  await expect(mapText(page)).toHaveValue(RING);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete");
  await expect(mapList(page).locator("option")).toHaveText(["Our example"]);
});

test("a map that is too large is refused", async ({ page }) => {
  await openText(page, "-".repeat(9 << 20));
  await expect(page.getByRole("status")).toContainText("“input.txt” is too large for the page");
  await expect(mapList(page)).toHaveValue("Our example");
});
