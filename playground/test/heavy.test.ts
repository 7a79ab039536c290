import assert from "node:assert/strict";
import { test } from "node:test";
import { pack } from "./browser";
import { square, User, until, user } from "./user";

const { page } = user;

/** Opens a link, waits for what the stage says of it, and then edits it into something that plays. */
async function survive(name: string, source: string, notice: RegExp) {
  await user.visit(pack(JSON.stringify({ name, source, setup: { backdrop: "black" } })), name);
  await user.sees("#notice-text", notice);
  await user.type(square("0,128,0"));
  await user.scrub(1);
  await user.seesColor("g");
}

test("a flood of sprites is held to the budget", () =>
  survive("flood", "anime a { script { @b,60000 @b,60000 W99 } } anime b { script { W9 } }", /room for 100000 sprites/));

test("an effect that works too hard in a tick is ended", () =>
  survive("toil", "anime a { script { @b,20000 W99 } } anime b { script { W2 (500 (500 Mr1,1,1 H1..2)) W9 } }", /was ended.*work/));

test("sprites that cover the picture thousands of times are drawn coarsely", () =>
  survive("smog", 'anime a { script { @b,9000 W99 } } anime b { tex "builtin:square" size 9 script { W99 } }', /drawn coarsely/));

test("a heavy script's bounds show at once, and its plot says that it is under way, and then that it is cut short", async () => {
  await user.open(square("128,0,0"), {}, 1);
  await user.type("anime a { script { (3000 @b,1500 W1) } } anime b { script { (60 (3 Mr1,1,1 H1..2) W1) } }");
  await user.sees("#most", "≤ 90,001");
  assert.deepEqual([await page.isVisible("#measuring"), await user.text("#peak.outdated")], [true, "1"]);
  await user.sees("#length", /^too slow to plot past [\d.]+ s of 5\d/);
  await user.sees("#peak:not(.outdated)", /^≥ /);
  assert.deepEqual([await page.isVisible("#measuring"), await page.isVisible("#unplotted")], [false, true]);
});

// No known script causes these failures within the engine's limits, so the tests bring them about inside the worker.

test("an engine that runs out of stack or memory is replaced, and nothing is lost", async () => {
  await user.open(square("128,0,0"));
  await (await user.painter()).evaluate(() => {
    const descend = (): undefined => void descend();
    globalThis.answer = descend;
  });
  await user.type(square("0,0,128"));
  await user.sees("#notice-text", /ran out of stack/);
  await user.sees("#saved", "Saved");
  await page.click("#retry");
  await user.seesColor("b");

  await (await user.painter()).evaluate(() => {
    const real = answer;
    globalThis.answer = (call, request) => real({ ...call, file: new Uint8Array(1100 << 20), method: "unpack" }, request);
  });
  await user.type(square("0,128,0"));
  await user.sees("#notice-text", /ran out of memory/);
  await user.type(square("128,0,0"));
  await user.seesColor("r");
});

test("an engine that hangs is ended by the next edit, or else by the watchdog", async (t) => {
  const patient = await User.arrive();
  t.after(patient.leave);
  await patient.page.clock.install();
  await patient.open(square("128,0,0"));
  const hang = async (color: string) => {
    await (await patient.painter()).evaluate(() => {
      globalThis.answer = () => {
        console.info("hanging");
        for (;;);
      };
    });
    await Promise.all([patient.page.waitForEvent("console"), patient.type(square(color))]);
  };
  await hang("0,128,0");
  await patient.type(square("0,0,128"));
  await patient.seesColor("b");

  await hang("0,128,0");
  await patient.page.clock.fastForward(30_000);
  await patient.sees("#notice-text", /took over 30 seconds/);
  await until(patient.script, square("0,128,0"));
  assert.equal(await patient.text("#saved"), "Saved");
});
