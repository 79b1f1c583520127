import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

/** `cargo test` and `cargo build` make it. */
export const COMMAND = resolve("../target/debug/minecart");
export const RING = "/->--\\\n|    |\n\\----/\n";
export const HEAD_ON = "/>---<\\\n\\-----/\n";

/** Every test opens the page, and fails on a console error, an outside request or a serious axe finding. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.context().on("request", (request) => {
      if (!request.url().startsWith(baseURL) && !/^(blob|data):/.test(request.url()))
        faults.push(request.url());
    });
    await visit(page);
    await use(page);
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect([...faults, ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)]).toEqual([]);
  },
});

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const mapList = (page) => page.getByLabel("Your maps");
export const mapText = (page) => page.locator("#map-text");
export const answers = (page) => page.locator(".cell");

export async function visit(page, address = "./") {
  await page.goto(address);
  await expect(page.locator(".readout")).toContainText("carts:");
  return page;
}

export async function openMine(page) {
  await page.getByLabel("Open a file").setInputFiles("../examples/mine.txt");
  await expect(page.locator(".readout")).toContainText("carts: 17");
}

export async function openText(page, text, name = "input.txt", encoding: BufferEncoding = "utf8") {
  const buffer = Buffer.from(text, encoding);
  await page.getByLabel("Open a file").setInputFiles({ name, mimeType: "text/plain", buffer });
}

export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

/** Presses a button, and gives the path of the file that it saves. */
export async function save(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return download.path();
}

export function command(...args) {
  return execFileSync(COMMAND, args, { cwd: "..", encoding: "utf8", stdio: "pipe" });
}

/** The command must give the answers that the page shows, from the file that the page saves. */
export async function expectCommandToAgree(page) {
  const file = await save(page, "Save as file");
  await expect(answers(page)).toHaveText([/\d,\d/, /\d,\d/]);
  expect(command(file).match(/\d+,\d+/g)).toEqual(await answers(page).allTextContents());
}

/** Two right solvers. The second is for part 1 only. */
export const PYTHON = readFileSync("tests/solver.py", "utf8");
export const JAVASCRIPT = readFileSync("tests/solver.js", "utf8");

export const editor = (page) => page.getByLabel("Your code");
export const headline = (page) => page.locator(".report h2");

export async function typeCode(page, code) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

export async function judge(page, code) {
  await press(page, "debug");
  await press(page, "My solver");
  await typeCode(page, code);
  await press(page, "Judge it");
}
