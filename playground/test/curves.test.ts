import assert from "node:assert/strict";
import { test } from "node:test";
import { until, user } from "./user";

const { page } = user;

const following = (declaration: string, command: string) =>
  `${declaration}\nconst half 0.5\nanime a { tex "builtin:square" size 1 script { over 100 { ${command} } } }`;
const seesKeys = (keys: string | RegExp) => until(async () => /\{ (.*?) \}/.exec(await user.script())?.[1], keys);

test("a curve's keys are dragged, added and removed with the mouse, and each gesture is one undo", async () => {
  await user.open(following("curve pop { 0:1  0.5:$half /* mid */  1:1 }", "scale along pop"), {}, 50);
  const before = await user.picture();
  await page.click(".preview");
  const { x, y, width, height } = await user.box(".plot");
  const versions = ["0:1  0.5:$half /* mid */  1:1"];
  const gives = async (keys: string) => versions.push(keys) && seesKeys(keys);

  await user.drag(".key >> nth=1", 0, -height / 2);
  await gives("0:1  0.5:1 /* mid */  1:1");
  assert.ok(Math.abs((await user.picture()).lit / before.lit - 4) < 0.3);
  await user.drag(".key >> nth=1", 0.6 * width, 0);
  await gives("0:1  0.99:1 /* mid */  1:1");
  await page.mouse.click(x + width / 4, y + 0.8 * height);
  await seesKeys(/^0:1 {2}0\.25:0\.2\d? {2}0\.99:1 /);
  versions.push(/\{ (.*?) \}/.exec(await user.script())?.[1] ?? "");
  await page.dblclick(".key >> nth=0");
  await seesKeys(/^0\.25:/);

  for (const keys of versions.reverse()) {
    await page.keyboard.press("Control+z");
    await seesKeys(keys);
  }
  await until(() => page.locator(".key").count(), 3);
  await user.drag(".key >> nth=1", -width / 5, 0);
  await seesKeys("0:1  0.3:$half /* mid */  1:1");
});

test("a gradient is edited from the keyboard alone, and follows what is typed", async () => {
  await user.open(following('gradient g { 0:"#ff0000"  1:"#f00" }', "color along g"), {}, 40);
  await page.waitForSelector(".preview");
  await page.focus(".cm-content");
  for (const key of ["Control+k", "+", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  await seesKeys('0:"#ff0000"  0.4:"#ff0000"  1:"#f00"');
  await page.getByLabel("Colour of the key").fill("#0000ff");
  await user.seesColor("b");
  await page.focus(".key.selected");
  for (const key of ["Shift+ArrowDown", "Tab", "Delete"]) await page.keyboard.press(key);
  await seesKeys('0:"#ff0000"  0.4:"#0000ffe6"');

  await page.click('.t-number:text-is("0.4")');
  await page.keyboard.press("Alt+ArrowUp");
  await until(() => page.locator(".key").last().getAttribute("aria-label"), "Key 2: #0000ffe6 at 0.41");
  await user.type("");
  await page.keyboard.press("Delete");
  await page.waitForSelector(".inset", { state: "detached" });
});
