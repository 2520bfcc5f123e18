import { execSync } from "node:child_process";

export default {
  workers: 1,
  reporter: "list",
  outputDir: "../../build/console_failures",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      args: ["--disable-gpu"],
    },
  },
};
