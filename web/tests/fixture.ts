import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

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
    await page.goto("./");
    await expect(page.locator(".readout")).not.toContainText("carts: 0");
    await use(page);
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect([...faults, ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)]).toEqual([]);
  },
});

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function openMine(page) {
  await page.getByLabel("Or open it").setInputFiles("../examples/mine.txt");
  await expect(page.getByText("carts: 17").first()).toBeVisible();
}

export async function openText(page, text, encoding: BufferEncoding = "utf8") {
  const buffer = Buffer.from(text, encoding);
  await page.getByLabel("Or open it").setInputFiles({ name: "input.txt", mimeType: "text/plain", buffer });
}
