// Each released version of a link and of the saved state has a sample here, which must never change.

import { deflateRawSync } from "node:zlib";
import { expect } from "@playwright/test";
import { answers, editor, expectCommandToAgree, mapList, mapText, press, test } from "./fixture";

const MAP = "/->--\\\n|    |\n\\----/\n";

/** Stores entries from a blank page of the same origin, where ours is not running, and then opens ours. */
async function openWith(page, entries, view = undefined) {
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto("./blank");
  const store = async ([entries, view]) => {
    const opening = indexedDB.open("keyval-store");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const writing = opening.result.transaction("keyval", "readwrite");
    for (const [key, value] of entries) writing.objectStore("keyval").put(value, key);
    await new Promise((resolve) => writing.addEventListener("complete", resolve));
    sessionStorage.clear();
    localStorage.clear();
    if (view) localStorage.setItem("minecart.v2.view", view);
  };
  await page.evaluate(store, [entries, view]);
  await page.goto("./");
}

test("a link of version 1 opens", async ({ page }) => {
  await page.goto("./#v1.5.d.09e109WN4apRUFBQqOGK0dXV1dXnAgA");
  await expect(page.locator(".readout")).toHaveText("Tick 5 · carts: 1");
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
  await openWith(
    page,
    Object.entries(state).map(([name, value]) => [`minecart.v1.${name}`, value]),
  );
  await expect(page.locator(".readout")).toHaveText("Tick 5 · carts: 1");
  await expect(page.getByLabel("Your answer")).toHaveValue("1,2");
  await expect(page.getByRole("combobox", { name: "For" })).toHaveValue("1");
  await press(page, "A log");
  await expect(page.getByRole("textbox")).toHaveValue("a log");
  await press(page, "My solver");
  await expect(editor(page)).toHaveText("a solver");
  await expect(page.getByLabel("File in the editor")).toHaveValue("solver.js");
  await press(page, "draw");
  await expect(page.locator(".cell")).toHaveText(["none", "2,0"]);
  await page.reload();
  await expect(mapList(page).locator("option")).toHaveCount(4);
  for (const [name, text] of Object.entries({
    "Unfinished text": "half typed",
    "Older map 1": "->-\n",
    "My map": MAP,
  })) {
    await mapList(page).selectOption(name);
    await expect(mapText(page)).toHaveValue(text);
  }
});

// The command would refuse the first, and would not count the empty lines of the second.
for (const top of ["--\n\n", "\n\n"]) {
  test(`a drawing of version 1 under ${JSON.stringify(top)} keeps its answers, in the command too`, async ({
    page,
  }) => {
    await page.goto(`./#v1.0.d.${deflateRawSync(`${top}/>-<\\\n\\->-/\n`).toString("base64url")}`);
    await expect(mapList(page)).toHaveValue("Map from a link");
    await press(page, "solve");
    await press(page, "Show the answers");
    await expect(answers(page)).toHaveText(["2,2", "3,3"]);
    await expectCommandToAgree(page);
  });
}

test("a link of version 2 opens", async ({ page }) => {
  await page.goto("./#v2.H4sIAAAAAAACAzPVK9HT17XT1Y3hqlEAghquGF0g0OcCAO_JFBkZAAAA");
  await expect(page.locator(".readout")).toHaveText("Tick 5 · carts: 1");
  await press(page, "draw");
  await expect(mapText(page)).toHaveValue(MAP);
});

test("saved state of version 2 opens", async ({ page }) => {
  const view =
    '{"map":"ring","tab":"solve","tick":"5","isRevealed":true,"evidence":"solver","solver":"mine"}';
  const past = [{ text: "->-\n", isExact: false }];
  const map = { content: { text: MAP, isExact: false }, kind: "drawing", past, future: [] };
  const solver = { files: { "day13.py": Uint8Array.of(49) }, entry: "day13.py", args: "", revision: "1,2" };
  await openWith(
    page,
    Object.entries({ "minecart.v2.map.ring": map, "minecart.v2.solver.mine": solver }),
    view,
  );
  await expect(page.locator(".readout")).toHaveText("Tick 5 · carts: 1");
  await expect(answers(page)).toHaveText(["none", "2,0"]);
  await expect(mapText(page)).toHaveValue(MAP);
  await press(page, "Undo");
  await expect(mapText(page)).toHaveValue("->-\n");
  await press(page, "debug");
  await expect(editor(page)).toHaveText("1");
});

test("a link that is cut short, or unpacks to too much, is refused", async ({ page }) => {
  const huge = deflateRawSync("-".repeat(9 << 20)).toString("base64url");
  await page.goto(`./#v1.0.t.${huge}`);
  await expect(page.getByRole("status")).toContainText("too large for the page");
  await page.goto(`./#v1.0.t.${huge.slice(0, 40)}`);
  await expect(page.getByRole("status")).toContainText("cut short");
});
