import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { after, afterEach } from "node:test";
import type { BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";
import type { Setup } from "../src/engine/protocol";
import { launch, pack, serve } from "./browser";
import { patience, until } from "./waiting";

export { until };

export const site = await serve("../build/site");
const browser = await launch();
after(() => browser.close());

const surprises: string[] = [];
afterEach(() => assert.deepEqual(surprises.splice(0), []));

/** Returns the script of a square of one colour, which stays for a minute. */
export const square = (color: string, more = "") =>
  `anime square {\n    tex "builtin:square"\n    size 1\n${more}    script { P0,1,0 C${color} W3600 }\n}\n`;

export const textured = (path: string) => `anime a { tex "${path}" size 1 script { P0,1,0 W999 } }`;

export function png(width: number, height: number, rgba: number[]) {
  const image = new PNG({ width, height });
  image.data.fill(Buffer.from(rgba));
  return PNG.sync.write(image);
}

/** Returns which of red, green and blue are strong, such as "rg" for yellow. */
export const hue = (rgb: ArrayLike<number>) => [..."rgb"].filter((_, i) => (rgb[i] ?? 0) > 110).join("");

/** A user operates the web page as a person would. */
export class User {
  private opened = 0;

  private constructor(readonly page: Page) {}

  /** The window is small, since the browser draws in software. */
  static async arrive(options: BrowserContextOptions = {}, context?: BrowserContext) {
    const page = await (
      context ?? (await browser.newContext({ viewport: { width: 860, height: 640 }, deviceScaleFactor: 0.5, ...options }))
    ).newPage();
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => surprises.push(`${error}`));
    page.on("console", (message) => message.type() === "error" && surprises.push(message.text()));
    page.on("request", (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(site) || surprises.push(request.url()));
    return new User(page);
  }

  leave = () => this.page.context().close();
  text = (selector: string) =>
    this.page
      .locator(selector)
      .allTextContents()
      .then((texts) => texts.join("\n"));
  sees = (selector: string, expected: string | RegExp) => until(() => this.text(selector), expected);
  /** Returns only the lines of the script that are in view. */
  script = () => this.text(".cm-line");
  settle = () => until(() => this.page.locator('#stage[aria-busy="false"]:not([data-state="loading"])').count(), 1);
  clearToasts = () => this.page.locator("#toasts").evaluate((toasts) => toasts.replaceChildren());
  go = (fragment: string) => this.page.goto(site + fragment);

  async visit(fragment: string, name: string) {
    await this.go(fragment);
    await until(() => this.page.inputValue("#name"), name);
  }

  /** Reloads the page, once it would no longer warn that some work isn't saved. */
  async reload() {
    await until(() => this.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), true);
    await this.page.reload();
  }

  async dismiss(expected: RegExp) {
    await this.sees(".toast.fault", expected);
    await this.page.click(".toast.fault .icon");
  }

  async box(selector: string) {
    await this.page.waitForSelector(selector);
    return (await this.page.locator(selector).boundingBox()) ?? assert.fail(`${selector} isn't shown`);
  }

  /** Returns the names of the works that Browse lists. */
  async works() {
    await this.page.click("#open");
    await this.page.waitForSelector("#library[open]");
    const names = await this.page.locator("#works strong").allTextContents();
    await this.page.keyboard.press("Escape");
    return names;
  }

  /** Does some steps while the page's reads and writes of its database have to wait, as they do on a slow disk. */
  async whileStorageWaits(steps: () => Promise<unknown>) {
    const hold = await this.page.evaluateHandle(async () => {
      const opening = indexedDB.open("anime-playground");
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const works = opening.result.transaction("works", "readwrite").objectStore("works");
      const hold = { released: false };
      // A transaction lasts for as long as it has a request to answer.
      const ask = () => (hold.released ? opening.result.close() : works.count().addEventListener("success", ask));
      ask();
      return hold;
    });
    await steps().finally(() => hold.evaluate((hold) => Object.assign(hold, { released: true })));
  }

  /** Opens a script as a link, and leaves it paused at a tick. */
  async open(source: string, setup: Partial<Setup> = {}, tick = 10) {
    const name = `test ${++this.opened}`;
    await this.visit(pack(JSON.stringify({ name, source, setup: { backdrop: "black", ...setup } })), name);
    await this.clearToasts();
    await this.scrub(tick);
  }

  async scrub(tick: number) {
    // On a phone the timeline is in the other panel.
    const hidden = await this.page.isHidden("#scrub");
    if (hidden) await this.page.check("#show-deck");
    await this.page.fill("#scrub", `${tick}`);
    if (hidden) await this.page.check("#show-script");
    await this.settle();
  }

  async type(source: string) {
    await this.page.focus(".cm-content");
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(source);
  }

  async drag(selector: string, dx: number, dy: number) {
    const { x, y, width, height } = await this.box(selector);
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 3 });
    await this.page.mouse.up();
  }

  async drop(files: Record<string, Buffer | string>) {
    const encoded = Object.entries(files).map(([name, data]) => ({ name, base64: Buffer.from(data).toString("base64") }));
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of files) dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      document.querySelector(".cm-content")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
    await until(() => this.page.getAttribute("#add", "aria-busy"), "false");
  }

  async download(selector: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(selector)]);
    return { name: download.suggestedFilename(), data: await readFile(await download.path()) };
  }

  /** Returns the settled picture: its centre's colour and hue, how much of it is bright and where, and a digest of it all. */
  async picture() {
    await this.settle();
    // The worker is asked, since the web page's view of its canvas may be a frame behind.
    const url = await (await this.painter()).evaluate(async () => {
      const reader = new FileReader();
      reader.readAsDataURL((await canvas?.convertToBlob()) ?? new Blob());
      return new Promise<string>((resolve) => reader.addEventListener("load", () => resolve(`${reader.result}`)));
    });
    const { width, height, data } = PNG.sync.read(Buffer.from(url.slice(url.indexOf(",")), "base64"));
    let [lit, x] = [0, 0];
    for (let i = 0; i < width * height; i++) {
      if (!hue(data.subarray(4 * i, 4 * i + 3))) continue;
      lit++;
      x += (i % width) / width;
    }
    const rgb = [...data.subarray(4 * ((height >> 1) * width + (width >> 1))).subarray(0, 3)];
    return {
      centre: hue(rgb),
      rgb,
      lit: lit / (width * height),
      x: x / lit,
      corner: hue(data),
      digest: createHash("sha256").update(data).digest("hex"),
    };
  }

  seesColor = (expected: string) => until(async () => (await this.picture()).centre, expected);

  /** Returns the worker that draws the stage. A canvas that has never been drawn on is 300 wide. */
  async painter() {
    for (const worker of this.page.workers())
      if (await worker.evaluate(() => (globalThis.canvas?.width ?? 300) !== 300).catch(() => false)) return worker;
    return assert.fail("no worker has drawn");
  }
}

export const user = await User.arrive({ permissions: ["clipboard-read", "clipboard-write"] });

// A stage that is left playing would take the time of the tests that follow.
afterEach(() => user.page.evaluate(() => document.querySelector<HTMLElement>('#play[aria-label="Pause"]')?.click()));
