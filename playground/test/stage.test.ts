import assert from "node:assert/strict";
import { test } from "node:test";
import { until, user } from "./user";

const { page } = user;

const spray = `anime spray { script { (40 @dot,2 W1) } }
anime dot { tex "builtin:square" size 0.1 script { P0,1,0 B0.01 W50 } }`;

test("the timeline shows the same picture however a tick is reached, and the seed changes it", async () => {
  await user.open(spray, {}, 45);
  const first = await user.picture();
  assert.equal(await user.text("#live"), "80");
  await user.scrub(80);
  assert.notEqual((await user.picture()).digest, first.digest);
  await user.scrub(43);
  await page.click("#forward");
  await page.keyboard.press(".");
  await page.keyboard.press(".");
  await page.click("#back");
  assert.deepEqual(await user.picture(), first);
  assert.equal(await user.text("#tick"), "45");

  await page.fill("#seed", "2");
  await page.keyboard.press("Enter");
  assert.notEqual((await user.picture()).digest, first.digest);
  await page.fill("#seed", "1");
  await page.keyboard.press("Enter");
  assert.deepEqual(await user.picture(), first);
});

test("it shows the bounds and the plot, and plays again when it ends", async () => {
  await user.open(spray, {}, 85);
  assert.deepEqual([await user.text("#most"), await user.text("#life"), await user.text("#peak")], ["≤ 81", "1.48 s", "81"]);
  assert.equal((await page.getAttribute("#plot-line", "points"))?.split(" ").length, 91);
  await page.focus("#view");
  await page.keyboard.press(" ");
  await until(async () => Number(await user.text("#tick")) < 85, true);
  await page.selectOption("#effect", "dot");
  await user.sees("#most", "≤ 1");
});

test("the target is dragged, or moved with the arrows", async () => {
  await user.open('anime a { tex "builtin:square" size 0.5 script { P0,1,0 (2 ~!toward 1 W1) W600 } }');
  const markerX = () => page.locator("#target").evaluate((marker) => Number.parseFloat(marker.style.left) / 100);
  await user.settle();
  const start = await markerX();
  await user.drag("#target", -150, 0);
  await until(async () => (await user.picture()).x < start - 0.25, true);
  const dragged = await user.picture();
  assert.ok(Math.abs(dragged.x - (await markerX())) < 0.01);
  await page.keyboard.press("ArrowRight");
  assert.ok(Math.abs((await user.picture()).x - dragged.x - 0.03) < 0.01);
});

const follower = `anime a { script { (L @b,2 W1) } }
anime b { tex "builtin:square" size 0.1 script { P0,1,0 B0.01 (200 !pull 0.004,0.3 D0.95 W1) } }`;

test("going back after the target was moved shows what was played", async () => {
  await user.open(follower, { target: [3, 1, 0] }, 100);
  await page.click("#play");
  await page.focus("#target");
  for (let i = 0; i < 12; i++) await page.keyboard.press("ArrowLeft");
  const moved = Number(await user.text("#tick"));
  await until(async () => Number(await user.text("#tick")) > moved + 5, true);
  await page.click("#play");
  await user.settle();
  const [tick, live] = [Number(await user.text("#tick")), await user.text("#live")];
  await user.scrub(3);
  await user.scrub(tick);
  assert.equal(await user.text("#live"), live);
  const played = await user.picture();

  // A new run has the target in its new place from the start.
  await page.click("#rewind");
  await user.scrub(tick);
  assert.notEqual((await user.picture()).digest, played.digest);
});

test("the target's marker can be reached when it is out of view, and over the toolbar", async () => {
  await user.open(follower, { target: [3, 1, 0] });
  await page.focus("#view");
  for (let i = 0; i < 10; i++) await page.keyboard.press("+");
  await page.waitForSelector("#target.away");
  const [view, marker, fit] = [await user.box("#view"), await user.box("#target"), await user.box("#fit")];
  assert.ok(Math.abs(marker.x + marker.width - view.x - view.width) < 2, "it is at the right edge");
  await user.drag("#target", fit.x - marker.x - 10, fit.y - marker.y);
  await page.waitForSelector("#target:not(.away)");
  await user.settle();
  await user.drag("#target", -100, 100);
  await until(async () => Math.abs((await user.box("#target")).y - fit.y - 100) < 3, true);
});

test("the effect that plays is the one that no other starts, wherever it is written", async () => {
  await user.open(spray.split("\n")[1] ?? "", {}, 20);
  await page.focus(".cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(`\n${spray.split("\n")[0]}`);
  await user.sees("#live", "41");
  assert.equal(await page.inputValue("#effect"), "spray");
});

test("each part has its live count, and can be shown alone", async () => {
  const part = (name: string, color: string, z: number) =>
    `anime ${name} { tex "builtin:square" size 1 script { P0,1,${z} C${color} W99 } }`;
  await user.open(`anime both { script { @red,2 @blue,3 W99 } }\n${part("red", "128,0,0", 0.01)}\n${part("blue", "0,0,128", 0)}`);
  await user.sees("#parts button", "both1\nred2\nblue3");
  await user.seesColor("r");
  await page.click('#parts button:has-text("blue")');
  await user.seesColor("b");
  await user.sees("#notice-text", "Only blue is shown.");
  await user.sees("#parts button", "both1\nred2\nblue3");
  await page.click('#parts [aria-pressed="true"]');
  await user.seesColor("r");
});
