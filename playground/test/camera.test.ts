import assert from "node:assert/strict";
import { test } from "node:test";
import { square, until, user } from "./user";

const { page } = user;

test("the camera orbits, pans, zooms and goes 2D, before any background", async () => {
  await user.open('anime a { mesh "builtin:cube" size 1 solid script { P0,1,0 C255 W999 } }');
  const rest = await user.picture();
  await user.drag("#view", 60, 20);
  const turned = await user.picture();
  assert.notEqual(turned.digest, rest.digest);
  await page.mouse.wheel(0, 400);
  await until(async () => (await user.picture()).lit < 0.8 * turned.lit, true);
  const [far, { width }] = [await user.picture(), await user.box("#view")];
  await page.keyboard.down("Shift");
  await user.drag("#view", width / 10, 0);
  await page.keyboard.up("Shift");
  assert.ok(Math.abs((await user.picture()).x - far.x - 0.1) < 0.02);
  await page.keyboard.press("f");
  assert.deepEqual(await user.picture(), rest);
  await page.keyboard.press("+");
  assert.ok((await user.picture()).lit > 1.1 * rest.lit);

  await page.keyboard.press("f");
  await page.click("#flat");
  const flat = await user.picture();
  await user.drag("#view", -width / 20, 0);
  assert.ok(Math.abs((await user.picture()).x - flat.x + 0.05) < 0.01);
  assert.equal(flat.corner, "");
  await page.check("#day");
  assert.match((await user.picture()).corner, /gb$/);
});

test("the 2D button shows which stage an effect was given, and gives it the other", async () => {
  await user.open(square("128"));
  assert.equal(await page.getAttribute("#flat", "aria-pressed"), "true");
  const flat = await user.picture();
  await page.click("#flat");
  assert.notEqual((await user.picture()).digest, flat.digest);
  assert.equal(await page.getAttribute("#flat", "aria-pressed"), "false");
  await page.click("#flat");
  assert.deepEqual(await user.picture(), flat);
});

test("the camera stays while a size is dragged, until it is fitted", async () => {
  await user.open(square("128").replace("size 1", "size 0.80"));
  const before = await user.picture();
  await user.drag('.t-number:text-is("0.80")', -241, 0);
  await until(user.script, /size 0.2\n/);
  const shrunk = (await user.picture()).lit / before.lit;
  assert.ok(Math.abs(shrunk - 1 / 16) < 0.01, `it covers ${shrunk} of what it did`);
  await page.click("#fit.wanted");
  assert.ok(Math.abs((await user.picture()).lit - before.lit) < 0.02);
  assert.equal(await page.locator("#fit.wanted").count(), 0);
});

test("a pasted script is framed, though a slider was moved for a parameter that it lacks", async () => {
  await user.open(`param heat 0\n${square("0..128$heat,0,0")}`);
  await page.getByRole("slider", { name: "heat" }).fill("1");
  const { lit } = await user.picture();
  await user.type('anime far { tex "builtin:square" size 40 script { P300,900,0 C0,128,0 W999 } }');
  await user.seesColor("g");
  assert.ok(Math.abs((await user.picture()).lit - lit) < 0.02);
});

test("an effect that starts late is framed", async () => {
  await user.open('anime a { script { W420 @b } } anime b { tex "builtin:square" size 9 script { P70,0,0 C0,128,0 W9 } }');
  await user.scrub(425);
  await user.seesColor("g");
});
