import assert from "node:assert/strict";
import { test } from "node:test";
import { square, until, user } from "./user";

const { page } = user;

const slider = (name: string) => page.getByRole("slider", { name, exact: true });
const tile = (fields: string, script: string) => `anime tile { tex "builtin:square" size 1 ${fields} script { ${script} } }`;

test("a slider sets its parameter, until the default is edited", async () => {
  await user.open(`param constructor 0\n${square("128..0$constructor,0,0..128$constructor")}`);
  await user.seesColor("r");
  await slider("constructor").fill("1");
  await user.seesColor("b");
  await page.click(".t-number >> nth=0");
  await page.keyboard.press("Alt+ArrowUp");
  await user.seesColor("r");
  assert.equal(await slider("constructor").inputValue(), "0.01");
});

test("a parameter with limits, a vector and a colour each have controls", async () => {
  const params = 'param width 1 in 0.5..40\nparam spot 0,0,0\nparam team "#ff0000"\n';
  await user.open(params + tile("", "size $width,1  place $spot  color $team  wait 999"));
  const rest = await user.picture();
  assert.deepEqual([rest.rgb, await slider("width").getAttribute("max")], [[255, 0, 0], "40"]);
  await page.getByLabel("team", { exact: true }).fill("#20c080");
  await until(async () => (await user.picture()).rgb, [0x20, 0xc0, 0x80]);

  const typed = page.getByLabel("width, as a number");
  await typed.fill("0.1");
  await page.keyboard.press("Enter");
  assert.equal(await typed.inputValue(), "0.5");
  assert.ok(Math.abs((await user.picture()).lit / rest.lit - 0.5) < 0.03);
  await slider("spot x").fill("0.2");
  assert.ok((await user.picture()).x > rest.x + 0.05);
});

test("a signal's button gives it, and going back shows it given at the same tick", async () => {
  await user.open(tile("", 'color "#f00"  forever { until go }  color "#00f"  wait 200'), {}, 20);
  await user.seesColor("r");
  await user.sees("#peak-name", "Peak, no signals");
  await page.click('#signals button:text-is("go")');
  await user.settle();
  for (const [tick, color] of [
    [21, "b"],
    [20, "r"],
    [100, "b"],
  ] as const) {
    await user.scrub(tick);
    assert.equal((await user.picture()).centre, color);
  }
  await page.click("#rewind");
  await user.scrub(100);
  await user.seesColor("r");
});

test("the wind has controls if the effect drifts with it", async () => {
  await user.open(square("128"));
  assert.equal(await slider("wind x").count(), 0);
  await user.open(tile("wind 1", "wait 100"), {}, 60);
  const blown = await user.picture();
  assert.ok(Number(await slider("wind x").inputValue()) > 0);
  await slider("wind x").fill("-0.1");
  assert.ok((await user.picture()).x < blown.x - 0.05);
});

test("the sun lights a lit sprite, and the fog takes it", async () => {
  await user.open(tile("lit 1", 'color "#c08040"  wait 999'), { backdrop: "dusk" });
  const warmth = async () => {
    const [red = 0, , blue = 0] = (await user.picture()).rgb;
    return red - blue;
  };
  const unlit = await warmth();
  await slider("sun").fill("1");
  const sunny = await warmth();
  await slider("fog").fill("1");
  const foggy = await warmth();
  assert.ok(sunny > unlit + 20 && foggy < sunny - 20, `its red is above its blue by ${unlit}, then ${sunny} and ${foggy}`);
});
