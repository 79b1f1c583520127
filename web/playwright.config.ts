import { defineConfig } from "@playwright/test";

// The page is served from a sub-path, with no special headers.
const baseURL = "http://localhost:4713/some/folder/";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  use: { baseURL, launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" } },
  webServer: { command: "vite preview --port 4713 --strictPort --base /some/folder/", url: baseURL },
});
