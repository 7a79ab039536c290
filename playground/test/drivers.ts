// Playwright drives only its own builds of Firefox and WebKit, so the system's are driven through their standard protocols.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { until } from "./waiting";

export interface Driver {
  go(url: string): Promise<unknown>;
  /** Returns the value of an expression. */
  evaluate<T>(expression: string): Promise<T>;
  click(selector: string): Promise<unknown>;
  type(text: string): Promise<unknown>;
  /** Returns a PNG of the web page, as it is on the screen. */
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}

export async function firefox(): Promise<Driver> {
  const executablePath = process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  // Firefox has no software WebGL of its own, so it needs a display, and to be told that Mesa's will do.
  const extraPrefsFirefox = { "webgl.force-enabled": true };
  const defaultViewport = { width: 860, height: 640 };
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    headless: false,
    extraPrefsFirefox,
    defaultViewport,
    timeout: 0,
  });
  const page = await browser.newPage();
  return {
    go: (url) => page.goto(url, { timeout: 0 }),
    evaluate: <T>(expression: string) => page.evaluate(expression) as Promise<T>,
    click: (selector) => page.click(selector),
    type: (text) => page.keyboard.type(text),
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function webkit(): Promise<Driver> {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  await once(driver, "spawn");
  process.on("exit", () => driver.kill());
  driver.unref();
  const ask = async <T>(method: string, path: string, body?: object) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  await until(() => ask("GET", "/status").then(Boolean, () => false), true);
  const session = `/session/${(await ask<{ sessionId: string }>("POST", "/session", { capabilities: {} })).sessionId}`;
  await ask("POST", `${session}/window/rect`, { width: 900, height: 700 });
  const find = async (value: string) =>
    `${session}/element/${Object.values(await ask<object>("POST", `${session}/element`, { using: "css selector", value }))}`;
  const presses = (text: string) => [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
  return {
    go: (url) => ask("POST", `${session}/url`, { url }),
    evaluate: (expression) => ask("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    click: async (selector) => ask("POST", `${await find(selector)}/click`, {}),
    type: (text) => ask("POST", `${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions: presses(text) }] }),
    screenshot: async () => Buffer.from(await ask<string>("GET", `${session}/screenshot`), "base64"),
    async close() {
      await ask("DELETE", session);
      driver.kill();
    },
  };
}
