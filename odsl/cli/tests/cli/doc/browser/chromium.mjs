// Drives a headless Chromium through WebDriver, with a chromedriver of its own on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** WebDriver's codes for keys that have no character. */
export const Key = { tab: "\uE004", enter: "\uE007", escape: "\uE00C", down: "\uE015" };

const FLAGS = [
  "--headless",
  // The sandbox cannot start in a container or as root, and only our own pages are opened.
  "--no-sandbox",
  "--disable-dev-shm-usage",
  "--disable-gpu",
  "--host-resolver-rules=MAP * ~NOTFOUND",
];

async function announcedPort(driver) {
  for await (const line of createInterface(driver.stdout)) {
    const port = line.match(/started successfully on port (\d+)/)?.[1];
    if (port) return port;
  }
  throw new Error("chromedriver ended before it named its port");
}

/** Starts a browser, which the caller must `close`. */
export async function launch() {
  const driver = spawn("chromedriver", ["--port=0"], { stdio: ["ignore", "pipe", "ignore"] });
  await once(driver, "spawn");
  let base = `http://127.0.0.1:${await announcedPort(driver)}/session`;
  driver.stdout.resume();

  async function send(path, body, method = "POST") {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.message}`);
    return value;
  }

  try {
    const alwaysMatch = { "goog:chromeOptions": { args: FLAGS } };
    base += `/${(await send("", { capabilities: { alwaysMatch } })).sessionId}`;
  } catch (error) {
    driver.kill();
    throw error;
  }

  return {
    send,
    open: (url) => send("/url", { url }),
    /** Calls a function in the page, and gives its result. */
    run: (code, ...args) => send("/execute/sync", { script: `return (${code})(...arguments)`, args }),
    /** A window cannot be as narrow as a phone, so the screen is emulated. */
    resize: (width, height) =>
      send("/goog/cdp/execute", {
        cmd: "Emulation.setDeviceMetricsOverride",
        params: { width, height, deviceScaleFactor: 1, mobile: false },
      }),
    /** Fails if the element is hidden or covered. */
    async click(selector) {
      const found = await send("/element", { using: "css selector", value: selector });
      await send(`/element/${Object.values(found)[0]}/click`, {});
    },
    press(keys) {
      const actions = [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    /** What the pages have logged as errors since the last call. */
    async errors() {
      const entries = await send("/se/log", { type: "browser" });
      return entries.filter((entry) => entry.level === "SEVERE").map((entry) => entry.message);
    },
    close: () => send("", undefined, "DELETE").finally(() => driver.kill()),
  };
}
