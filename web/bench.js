// Times the built page in Chromium: node bench.js MAP...
// The first three maps are played. Solving is timed on all that are no larger than a puzzle input.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { preview } from "vite";

const server = await preview();
const address = server.resolvedUrls?.local[0] ?? "";
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();
/** @type {(name: string) => Promise<void>} */
const press = (name) => page.getByRole("button", { name, exact: true }).click();

let bytes = 0;
page.context().on("request", (request) => {
  if (!request.url().startsWith(address)) return;
  bytes += gzipSync(readFileSync(`dist/${request.url().slice(address.length) || "index.html"}`)).length;
});
await page.goto(address);
await page.getByRole("button", { name: "Pause" }).waitFor();
console.log(`first view: ${Math.round(bytes / 1000)} KB`);

/** Frames that the engine draws in a second. @type {() => Promise<number>} */
const frameRate = () =>
  page.workers()[0].evaluate(async () => {
    const [pen, started] = [OffscreenCanvasRenderingContext2D.prototype, performance.now()];
    const clip = pen.clip;
    let frames = 0;
    pen.clip = function () {
      frames++;
      Reflect.apply(clip, this, []);
    };
    await new Promise((resolve) => setTimeout(resolve, 2000));
    pen.clip = clip;
    return (frames * 1000) / (performance.now() - started);
  });

for (const map of process.argv.slice(2, 5)) {
  const longestGap = await page.evaluateHandle(() => {
    const gap = { longest: 0, last: performance.now() };
    setInterval(
      () =>
        Object.assign(gap, {
          longest: Math.max(gap.longest, performance.now() - gap.last),
          last: performance.now(),
        }),
      4,
    );
    return gap;
  });
  // From the moment that the file is chosen, until the answers are there.
  const solving = await page.evaluateHandle(() => {
    const time = { chosen: 0, answered: 0, isWaiting: false };
    addEventListener("change", () => Object.assign(time, { chosen: performance.now() }), {
      capture: true,
      once: true,
    });
    new MutationObserver(() => {
      const isWaiting = document.querySelector(".cell")?.textContent === "…";
      if (time.isWaiting && !isWaiting) time.answered ||= performance.now();
      time.isWaiting = isWaiting;
    }).observe(document.body, { subtree: true, characterData: true, childList: true });
    return time;
  });
  await page.getByLabel("Open a file").setInputFiles(map);
  await page.waitForFunction((time) => time.answered > 0, solving, { polling: 500 });
  const milliseconds = await solving.evaluate(({ chosen, answered }) => answered - chosen);
  // At 64 ticks a second, each frame has a new tick to draw.
  for (const button of ["Faster", "Faster", "Faster", "Faster", "Play"]) await press(button);
  const rate = await frameRate();
  const gap = await longestGap.evaluate(({ longest }) => longest);
  await press("Go to the start");
  console.log(
    `${basename(map)}: answers in ${Math.round(milliseconds)} ms, ${Math.round(rate)} frames a second, longest stall ${Math.round(gap)} ms`,
  );
}

const inputs = process.argv
  .slice(2)
  .map((map) => readFileSync(map, "utf8"))
  .filter((text) => text.length < 24_000);
const microseconds = await (await browser.newPage()).evaluate(
  async ({ glue, wasm, inputs }) => {
    const engine = await import(URL.createObjectURL(new Blob([glue], { type: "text/javascript" })));
    await engine.default({ module_or_path: wasm });
    const rounds = Array.from({ length: 30 }, () => {
      const started = performance.now();
      for (let solve = 0; solve < 480; solve++) engine.count_crashes(inputs[solve % inputs.length]);
      return ((performance.now() - started) * 1000) / 480;
    });
    return rounds.sort((a, b) => a - b)[15];
  },
  {
    glue: readFileSync("src/wasm/minecart_player.js", "utf8"),
    wasm: `data:application/wasm;base64,${readFileSync("src/wasm/minecart_player_bg.wasm", "base64")}`,
    inputs,
  },
);
console.log(`text to both answers: ${Math.round(microseconds)} µs`);

await page.getByLabel("Open a file").setInputFiles("../examples/mine.txt");
await press("debug");
await press("My solver");
const python = readFileSync("tests/solver.py", "utf8");
for (const [name, source] of Object.entries({
  "Python, yet to load": python,
  "Python, right": python,
  "Python, wrong": python.replace("sorted(", "list("),
  "JavaScript, right": readFileSync("tests/solver.js", "utf8"),
})) {
  await page.getByLabel("Your code").press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
  const started = performance.now();
  await press("Judge it");
  await page.waitForFunction(() => document.querySelector(".report"));
  console.log(`verdict, ${name}: ${Math.round(performance.now() - started)} ms`);
}
await Promise.all([browser.close(), server.close()]);
