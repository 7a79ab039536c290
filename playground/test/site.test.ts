import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { hue, site, square, User, until, user } from "./user";

const { page } = user;

test("a first visit fetches 3 MB gzipped at most, plays the gallery's first effect and points to the tutorial", async (t) => {
  const fetched = new Set<string>();
  const newcomer = await User.arrive();
  t.after(newcomer.leave);
  newcomer.page.context().on("request", (request) => request.url().startsWith(site) && fetched.add(request.url().slice(site.length)));
  await newcomer.go("");
  await until(async () => Number(await newcomer.text("#tick")) > 1, true);
  await newcomer.scrub(120);
  await newcomer.sees("#verdict", "No problems");
  const name = await newcomer.page.inputValue("#name");
  assert.ok(readFileSync(`../effects/${name}.anime`, "utf8").startsWith((await newcomer.script()).slice(0, 300)));
  const { data } = PNG.sync.read(await newcomer.page.locator("#view").screenshot());
  const bright = Array.from({ length: data.length / 4 }, (_, i) => hue(data.subarray(4 * i, 4 * i + 3))).filter(Boolean);
  assert.ok(bright.length > data.length / 4 / 30, `${bright.length} pixels of the screen are bright`);

  const size = [...fetched].reduce((sum, name) => sum + gzipSync(readFileSync(`../build/site/${name || "index.html"}`)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(
    !fetched.has("tools.wasm") && fetched.has("engine.wasm") && fetched.has("worker.js") && size <= 3e6,
    `it is ${size} bytes: ${[...fetched]}`,
  );

  await newcomer.page.click('#toasts button:text-is("Start the tutorial")');
  await newcomer.sees("#lesson-count", /^Step 1 of/);
});

test("the library has every effect and step with its picture, and the tutorial goes step by step", async () => {
  await user.open(square("128"));
  await page.click("#open");
  const names = readdirSync("../effects").flatMap((name) => /^(.*)\.anime$/.exec(name)?.[1] ?? []);
  await until(() => page.locator("#gallery a").count(), names.length);
  const links = await page.locator("#gallery a").evaluateAll((all) => all.map((a) => a.getAttribute("href")));
  assert.deepEqual(links.sort(), names.map((name) => `#example=${name}`).sort());
  assert.equal(await page.locator("#steps a").count(), readFileSync("../docs/tutorial.md", "utf8").match(/^## \d/gm)?.length);
  const widths = await page.locator("#library :is(#steps, #gallery) img").evaluateAll((images: HTMLImageElement[]) =>
    Promise.all(
      images.map((image) =>
        Object.assign(image, { loading: "eager" })
          .decode()
          .then(() => image.naturalWidth),
      ),
    ),
  );
  assert.deepEqual(new Set(widths), new Set([198]));

  await page.click("#steps a");
  const titles = [...readFileSync("../docs/tutorial.md", "utf8").matchAll(/^## \d+\. (.*)/gm)].map(([, title]) => title ?? "");
  await user.sees("#lesson-title", titles[0] ?? "");
  await user.scrub(10);
  assert.ok((await user.picture()).lit > 0.01);
  await page.click("#lesson-next");
  await user.sees("#lesson-title", titles[1] ?? "");
  await user.sees("#lesson-text p", /\w/);
  // This step's ember stays in one plane.
  await user.scrub(10);
  assert.equal(await page.getAttribute("#flat", "aria-pressed"), "false");
});

test("Tab reaches every control, and isn't trapped in the editor", async () => {
  await user.open(square("128,0,0"));
  await page.focus("#open");
  const reached = [];
  for (let i = 0; i < 23; i++) {
    await page.keyboard.press("Tab");
    reached.push(await page.evaluate(() => document.activeElement?.id || document.activeElement?.ariaLabel));
  }
  const controls =
    "name help export share format add Script view effect black flat fit play rewind back forward seed dice scrub sun sun, as a number fog fog, as a number";
  assert.equal(reached.join(" "), controls);
});

test("help lists the commands, and finds one", async () => {
  await page.click("#help");
  await page.fill("#lookup", "bounce");
  await user.sees("#topics dt", /bounce/);
  assert.doesNotMatch(await user.text("#topics dt"), /wait/);
  await page.fill("#lookup", "");
  await user.sees("#topics dt", /wait/i);
  await page.keyboard.press("Escape");
});

test("a thumbnail in Browse can't be dragged, and the cover for a drop never stays", async () => {
  await page.click("#open");
  await user.drag("#steps li:first-child img", 200, 40);
  assert.deepEqual([await page.isHidden("#dropping"), await user.text("#assets"), await page.isVisible("#library")], [true, "", true]);
  const dragged = (image: Element) => image.dispatchEvent(new DragEvent("dragstart", { bubbles: true, cancelable: true }));
  assert.equal(await page.locator("#steps img").first().evaluate(dragged), false);
  const covered = await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], "a.png"));
    dispatchEvent(new DragEvent("dragover", { dataTransfer }));
    return document.querySelector("dialog[open] #dropping")?.checkVisibility();
  });
  assert.ok(covered);
  await page.waitForSelector("#dropping", { state: "hidden" });
  await page.keyboard.press("Escape");
});
