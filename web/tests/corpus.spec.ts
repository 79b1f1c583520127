// Each solver in `solvers/` must get the same verdict and cause in the page as from the command, which
// runs it in the real Python or Node.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { COMMAND, press, visit } from "./fixture";

const CORPUS = JSON.parse(readFileSync("tests/solvers/corpus.json", "utf8"));
const MINE = readFileSync("../examples/mine.txt", "utf8");

function copyWithInput(name) {
  const folder = join(mkdtempSync(join(tmpdir(), "corpus-")), name);
  cpSync(`tests/solvers/${name}`, folder, { recursive: true });
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const text = readFileSync(path, "utf8");
    writeFileSync(path, text.trim() === "@INPUT@" ? MINE : text.replace("@INPUT@", () => MINE));
  }
  // This marks the top of the project for the command.
  mkdirSync(join(folder, ".git"));
  return folder;
}

function judgeByCommand(folder, words) {
  const env = { ...process.env, PATH: resolve("node_modules/.bin") + delimiter + process.env.PATH };
  const { stdout, stderr } = spawnSync(COMMAND, ["judge", "--no-spoilers", "--", ...words], {
    cwd: folder,
    env,
    encoding: "utf8",
  });
  return stdout || stderr;
}

/** The verdict on each part, the named mistakes, and what is said of the input. How many maps it took may differ. */
function gist(report) {
  const text = report.replace(/\s+/g, " ");
  const verdicts =
    /Passed: your solver is right in (both parts|part \d)|Not judged|In (both parts|part \d), your solver [^.]+|Part \d is right|Part \d was not judged/g;
  return {
    verdicts: text.match(verdicts),
    mistakes: [...text.matchAll(/\(([a-z]+(-[a-z]+)+)\)\./g)].map((found) => found[1]),
    isInputAtFault: text.includes("Cause: your file"),
  };
}

// One page judges them all, so that anything that a run leaves behind would show.
let page: Page;

test.beforeAll(async ({ browser }) => {
  page = await visit(await browser.newPage());
  await press(page, "debug");
  await press(page, "My solver");
});

test.afterAll(() => page.close());

for (const { name, command, verdict, mistakes } of CORPUS) {
  test(name, async () => {
    const folder = copyWithInput(name);
    const expected = gist(judgeByCommand(folder, command));
    expect(expected.verdicts[0].startsWith("Passed")).toBe(verdict === "passed");
    expect(new Set(expected.mistakes)).toEqual(new Set(mistakes));

    await page.getByLabel("Open a folder").setInputFiles(folder);
    await expect(page.getByLabel("Your solvers")).toHaveValue(name);
    await press(page, "Judge it");
    await expect(page.locator(".report h2")).toBeVisible({ timeout: 60_000 });
    expect(gist(await page.locator(".report").innerText())).toEqual(expected);
    rmSync(join(folder, ".."), { recursive: true });
  });
}
