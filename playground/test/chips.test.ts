import assert from "node:assert/strict";
import { test } from "node:test";
import { png, square, textured, until, user } from "./user";

const { page } = user;

/** The browser's own picker can't be worked from here, so it is kept shut. */
const shutPicker = () => page.locator("#picker").evaluate((picker) => picker.addEventListener("click", (event) => event.preventDefault()));

test("the colour that is picked is the one that is drawn, and one undo takes it back", async () => {
  await user.open(square("128,0,0"));
  await shutPicker();
  await page.click(".swatch");
  // iOS opens a picker only for an input that has the focus.
  assert.deepEqual([await page.inputValue("#picker"), await page.evaluate(() => document.activeElement?.id)], ["#ff0000", "picker"]);
  for (const rgb of [
    [0xff, 0x80, 0],
    [0x21, 0xc0, 0x7f],
  ]) {
    await page.fill("#picker", `#${Buffer.from(rgb).toString("hex")}`);
    await until(async () => (await user.picture()).rgb, rgb);
  }
  await page.keyboard.press("Control+z");
  await until(user.script, square("128,0,0"));
});

test("every colour has a swatch, and picking one keeps its alpha as it was written", async () => {
  const source = (last: string) => `const hot "#f80"\nparam team "#ff0000"\ngradient g { 0:"#fff"  1:"#00000000" }\n${square(last)}`;
  await user.open(source("128,56,16,14..17"));
  await shutPicker();
  await until(() => page.locator(".swatch").count(), 5);
  await page.click('.t-number:text-is("56")');
  await page.keyboard.press("Control+k");
  await page.fill("#picker", "#2060ff");
  await until(user.script, source('"#2060ff",14..17'));
});

test("a tex shows its picture, and offers the others with their grids", async () => {
  await user.open(textured("builtin:square"));
  await user.drop({ "leaf.png": png(2, 2, [0, 255, 0, 255]) });
  const picture = () => page.locator(".thumbnail").evaluate((chip) => chip.style.backgroundImage);
  await until(picture, /textures\/square\.png/);
  await page.click(".thumbnail");
  await user.sees('.textures [aria-pressed="true"]', "square");
  const widths = await page
    .locator(".textures img")
    .evaluateAll((all: HTMLImageElement[]) => Promise.all(all.map((image) => image.decode().then(() => image.naturalWidth))));
  assert.ok(widths.length > 10 && Math.min(...widths) > 0);

  await page.click('.textures [value="builtin:smoke"]');
  await until(user.script, /tex "builtin:smoke" {2}texdev \d+,\d+ /);
  await user.sees("#verdict", "No problems");
  await page.click('.textures [value="leaf.png"]');
  await until(user.script, textured("leaf.png"));
  await user.seesColor("g");
  await until(picture, /blob:/);
  await page.keyboard.press("Escape");
  await page.waitForSelector(".inset", { state: "detached" });
});
