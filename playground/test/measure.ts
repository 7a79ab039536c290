// Prints the figures of docs/playground.md.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { launch, pack, serve } from "./browser";

const rounds = Number(process.env.ROUNDS ?? 7);
const viewport = { width: 1280, height: 720 };
const median = (times: number[]) => Math.round([...times].sort((a, b) => a - b)[times.length >> 1] ?? Number.NaN);

function buildEmpty(folder: string) {
  mkdirSync(folder, { recursive: true });
  const go = (...args: string[]) => execFileSync("go", args, { env: { ...process.env, GOOS: "js", GOARCH: "wasm" }, encoding: "utf8" });
  go("build", "-trimpath", "-ldflags=-s -w", "-o", `${folder}/empty.wasm`, "./test/empty");
  copyFileSync(`${go("env", "GOROOT").trim()}/lib/wasm/wasm_exec.js`, `${folder}/wasm_exec.js`);
  const script = `const go = new Go();
    fetch("empty.wasm").then(({ body }) => WebAssembly.instantiateStreaming(new Response(body, { headers: { "content-type": "application/wasm" } }), go.importObject))
      .then(({ instance }) => go.run(instance)).then(() => performance.mark("shown"));`;
  writeFileSync(`${folder}/index.html`, `<!doctype html><script src="wasm_exec.js"></script><script>${script}</script>`);
  return folder;
}

/** Returns when the first picture of a script was shown, counting only pictures after the given time. */
const shownAfter = (page: Page, time: number) =>
  page.evaluate(
    (time) =>
      new Promise<number>((resolve) => {
        new PerformanceObserver((list) => {
          const mark = list.getEntriesByName("shown").find(({ startTime }) => startTime > time);
          if (mark) resolve(mark.startTime);
        }).observe({ type: "mark", buffered: true });
      }),
    time,
  );

/** Opens an address with an empty cache. */
async function start(browser: Browser, url: string, megabits: number) {
  const page = await browser.newPage({ viewport });
  if (megabits) {
    const network = await page.context().newCDPSession(page);
    await network.send("Network.enable");
    await network.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 40,
      downloadThroughput: megabits * 125_000,
      uploadThroughput: -1,
    });
  }
  await page.goto(url, { waitUntil: "commit" });
  const effect = await shownAfter(page, 0);
  const editor = await page.evaluate(() => performance.getEntriesByName("opened")[0]?.startTime ?? 0);
  await page.close();
  return { effect, editor };
}

async function measureStart(browser: Browser, megabits: number) {
  const gzip = megabits > 0;
  const [empty, site] = [await serve(buildEmpty("../build/empty"), { gzip }), await serve("../build/site", { gzip })];
  const times = { empty: [] as number[], editor: [] as number[], effect: [] as number[], link: [] as number[] };
  const link = site + pack(JSON.stringify({ source: readFileSync("../effects/portal.anime", "utf8") }));
  for (let round = 0; round <= rounds; round++) {
    const [baseline, ours] = [await start(browser, empty, megabits), await start(browser, site, megabits)];
    // The first round isn't counted, because the server reads and compresses the files during it.
    if (round === 0) continue;
    times.empty.push(baseline.effect);
    times.editor.push(ours.editor);
    times.effect.push(ours.effect);
    times.link.push((await start(browser, link, megabits)).effect);
  }
  const against = (ours: number[]) => `${median(ours)} ms (${(median(ours) / median(times.empty)).toFixed(1)}×)`;
  console.log(
    `${megabits ? `${megabits} Mbit/s` : "loopback"}: empty ${median(times.empty)} ms, editor ${against(times.editor)}, effect ${against(times.effect)}, from a link ${against(times.link)}`,
  );
}

// The last mode draws no pixels, which takes out the software rasteriser's time and leaves the web page's own.
const modes = ["playing", "paused", "playing, with no pixels drawn"] as const;

/** Times a key press that changes a script, up to the picture of the new version. */
async function measureEdits(browser: Browser, example: string, mode: (typeof modes)[number]) {
  const page = await browser.newPage({ viewport });
  await page.goto(`${await serve("../build/site")}#example=${example}`);
  await page.waitForFunction(() => document.getElementById("peak")?.textContent !== "–");
  if (mode === "paused") await page.locator("#scrub").fill("60");
  if (mode === modes[2]) {
    await page.workers()[0]?.evaluate(() => {
      const calls = Object.keys(WebGL2RenderingContext.prototype).filter((name) => /^(draw(Arrays|Elements)|blit)/.test(name));
      Object.assign(WebGL2RenderingContext.prototype, Object.fromEntries(calls.map((name) => [name, () => {}])));
    });
  }
  await page.locator(".t-number").first().click();
  await page.evaluate(() => addEventListener("keydown", ({ timeStamp }) => performance.mark("key", { startTime: timeStamp }), true));
  const times = [];
  for (let edit = 0; edit < 3 * rounds; edit++) {
    await page.waitForTimeout(200);
    await page.keyboard.press(edit % 2 ? "Alt+ArrowDown" : "Alt+ArrowUp");
    const pressed = await page.evaluate(() => performance.getEntriesByName("key").at(-1)?.startTime ?? 0);
    times.push((await shownAfter(page, pressed)) - pressed);
  }
  console.log(`an edit to ${example}, ${mode}: ${median(times)} ms, and ${Math.round(Math.max(...times))} ms at worst`);
  await page.close();
}

const browser = await launch();
const only = process.argv[2];
if (only !== "edits") for (const megabits of [0, 20]) await measureStart(browser, megabits);
if (only !== "start")
  for (const example of ["portal", "campfire", "grenade"]) for (const mode of modes) await measureEdits(browser, example, mode);
await browser.close();
