import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { square, User, until } from "./user";

const upright = { width: 320, height: 640 };
const phone = await User.arrive({ viewport: upright, screen: upright, isMobile: true, hasTouch: true });
const { page } = phone;
const screen = await page.context().newCDPSession(page);

type Stroke = [x: number, y: number, dx: number, dy: number];

/** The fingers rest before they lift, since after a fling the browser takes the next tap only as a stop. */
async function swipe(...fingers: Stroke[]) {
  const [steps, began] = [8, Date.now() / 1000 - 0.5];
  for (let step = 0; step <= steps; step++) {
    const touchPoints = fingers.map(([x, y, dx, dy], id) => ({ id, x: x + (dx * step) / steps, y: y + (dy * step) / steps }));
    await screen.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints, timestamp: began + step / 50 });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function swipeFrom(selector: string, dx: number, dy: number) {
  const { x, y, width, height } = await phone.box(selector);
  await swipe([x + width / 2, y + height / 2, dx, dy]);
}

/** Returns those of the elements that leave the screen, or whose text is cut off. */
const overflowing = (selector: string) =>
  page.locator(selector).evaluateAll((all) =>
    all
      .filter((each) => {
        const { left, right } = each.getBoundingClientRect();
        return (
          left < 0 || right > innerWidth || (each.tagName !== "INPUT" && each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 0)
        );
      })
      .map((each) => each.outerHTML.slice(0, 60)),
  );

void describe("on a phone", () => {
  after(phone.leave);

  test("everything fits, with room for the largest counts", async () => {
    await phone.open("param heat 1 anime a { script { @b,60000 @b,30000 W1..9$heat } } anime b { script { W9 } }", {}, 2);
    await phone.sees("#live", "90,001");
    const everything = "html, button:visible, input:visible:not(#scrub), dialog[open], #bounds:visible, #readout, #panels";
    assert.deepEqual(await overflowing(everything), []);
    const [readout, panels] = [await phone.box("#live"), await phone.box("#panels")];
    assert.ok(readout.x + readout.width <= panels.x);
    await page.tap("#show-deck");
    assert.deepEqual(await overflowing(everything), []);
    await page.tap("#show-script");
    for (const dialog of ["#open", "#export", "#share", "#help"]) {
      await page.tap(dialog);
      await page.waitForSelector("dialog[open]");
      assert.deepEqual(await overflowing(everything), []);
      await page.tap("dialog[open] header .icon");
    }
  });

  test("fingers orbit, pinch and pan", async () => {
    await phone.open('anime a { mesh "builtin:cube" size 1.5 solid script { P0,1,0 C255 W999 } }');
    const before = await phone.picture();
    await swipe([40, 180, 90, 0], [280, 180, -90, 0]);
    await until(async () => (await phone.picture()).lit < before.lit / 4, true);
    const pinched = await phone.picture();
    await swipe([100, 180, 50, 0]);
    await until(async () => (await phone.picture()).digest !== pinched.digest, true);
    await swipe([40, 180, 64, 0], [140, 180, 64, 0]);
    await until(async () => Math.abs((await phone.picture()).x - pinched.x - 0.2) < 0.04, true);
  });

  test("a number is dragged all the way, a scroll leaves it alone, and there is an undo", async () => {
    const source = square("100,0,0") + "\n".repeat(60);
    await phone.open(source);
    const number = '.t-number:text-is("100")';
    await swipeFrom(number, 81, 6);
    await until(phone.script, /C120,0,0/);
    await page.tap("#undo");
    await until(phone.script, /C100,0,0/);
    await swipeFrom(number, 22, -70);
    await until(() => page.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTop > 0), true);
    assert.ok(await page.isDisabled("#undo"));
    await page.tap("#redo");
    await until(phone.script, /C120,0,0/);
  });

  test("a slider follows a sideways drag, and not a scroll", async () => {
    await phone.open(`param heat 0\n${square("0..128$heat,0,0")}`);
    await page.tap("#show-deck");
    const [heat, track] = [page.getByRole("slider", { name: "heat" }), ".track >> nth=0"];
    await swipeFrom(track, 10, -60);
    await swipeFrom("#timeline", 10, 60);
    assert.deepEqual([await heat.inputValue(), await phone.text("#tick")], ["0", "10"]);
    await swipeFrom(track, 110, 0);
    await until(() => heat.inputValue(), "1");
    await swipeFrom("#timeline", -159, 0);
    await phone.sees("#tick", "0");
    await page.tap("#show-script");
  });

  test("over a phone's keyboard, errors and completions stay on the screen and clear of the line being typed", async () => {
    await phone.open(`${"\n".repeat(30)}anime a {\n    script { @nobody }\n    `);
    await page.focus(".cm-content");
    await page.keyboard.press("Control+End");
    const height = 330;
    await page.setViewportSize({ ...upright, height });
    await page.keyboard.type("fa");
    await page.waitForSelector("body.typing .cm-tooltip-autocomplete");
    await page.waitForSelector("#problems li");
    await until(async () => {
      const [line, editor] = [await phone.box(".cm-activeLine"), await phone.box("#editor")];
      const others = [await phone.box(".cm-tooltip-autocomplete"), await phone.box("#problems")];
      const clear = others.map(
        ({ y, height: own }) => y >= 0 && y + own <= height + 1 && (y + own <= line.y + 3 || y >= line.y + line.height - 3),
      );
      return [line.y >= editor.y && line.y + line.height <= editor.y + editor.height + 3, ...clear];
    }, [true, true, true]);
    assert.deepEqual(await overflowing(".cm-tooltip-autocomplete"), []);
    await page.setViewportSize(upright);
  });

  test("on its side, a phone gives the stage most of its height", async () => {
    await page.setViewportSize({ width: 640, height: 320 });
    await phone.open(square("128,0,0"));
    assert.ok((await phone.box("#stage")).height > 220 && (await phone.box("#editor")).height > 200);
    await page.setViewportSize(upright);
  });

  test("a curve's editor opens in view, even in the little room that the tutorial leaves", async (t) => {
    await page.setViewportSize({ width: 360, height: 740 });
    t.after(() => page.setViewportSize(upright));
    await phone.visit("#step=5", "tutorial-5");
    await phone.scrub(1);
    await page.tap(".preview >> nth=0");
    await page.waitForSelector(".key");
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const [plot, view] = [await phone.box(".plot"), await phone.box(".cm-scroller")];
    assert.ok(plot.y >= view.y && plot.y + plot.height <= view.y + view.height, JSON.stringify({ plot, view }));
  });

  test("a curve's key is added, dragged and removed", async () => {
    await phone.open(`curve pop { 0:0  1:1 }\n${square("128")}`);
    await page.tap(".preview");
    await page.tap(".plot");
    await until(phone.script, /^curve pop \{ 0:0 {2}0\.5:0\.5\d? {2}1:1 \}/);
    await swipeFrom(".key.selected", 0, -44);
    await until(phone.script, /^curve pop \{ 0:0 {2}0\.5:0\.9\d? {2}1:1 \}/);
    await page.getByLabel("Remove the key").tap();
    await until(phone.script, /^curve pop \{ 0:0 {2}1:1 \}/);
  });
});
