// Playwright drives only its own builds of Firefox and WebKit, so the system's are driven through WebDriver.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";

async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script) => page.evaluate(`(() => { ${script} })()`),
    close: () => browser.close(),
  };
}

async function webkit() {
  const port = 4714;
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  let session = "";
  await expect(async () => {
    session = (await send("", { capabilities: {} })).sessionId;
  }).toPass({ timeout: 60_000 });
  return {
    goto: (url) => send(`/${session}/url`, { url }),
    evaluate: (script) => send(`/${session}/execute/sync`, { script, args: [] }),
    close: () => process.kill(-driver.pid),
  };
}

for (const launch of [firefox, webkit]) {
  test(`${launch.name} solves a map, and opens a link to it`, async ({ baseURL }) => {
    const browser = await launch();
    const expectText = (text) =>
      expect.poll(() => browser.evaluate("return document.body.innerText")).toMatch(text);
    const press = (name) =>
      browser.evaluate(
        `[...document.querySelectorAll("button")].find((button) => button.textContent === "${name}").click()`,
      );
    try {
      await browser.goto(baseURL);
      await expectText(/carts: 9/);
      await browser.evaluate(`
        const box = document.getElementById("map-text");
        box.value = ${JSON.stringify(readFileSync("../examples/mine.txt", "utf8"))};
        box.dispatchEvent(new Event("input"));`);
      await expectText(/Tick 0 · carts: 17/);
      await press("Show the answers");
      await expectText(/43,98.*121,34/s);
      await press("watch");
      await press("End");
      await expectText(/Tick 2401 ·/);
      await press("Make a link to this map and tick");
      await press("Make it anyway");
      await expectText(/Link to tick 2401/);
      const link = await browser.evaluate('return document.querySelector("input[readonly]").value');
      await browser.goto(`${baseURL}#v1.5.d.09e109WN4apRUFBQqOGK0dXV1dXnAgA`);
      await expectText(/Tick 5 · carts: 1/);
      await browser.goto("about:blank");
      await browser.goto(link);
      await expectText(/Tick 2401 · carts: 1/);
    } finally {
      await browser.close();
    }
  });
}
