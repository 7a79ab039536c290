import assert from "node:assert/strict";
import { test } from "node:test";
import { square, User, until, user } from "./user";

const { page } = user;

test("an edit shows, and a broken one leaves the last good version playing", async () => {
  await user.open(square("128,0,0"));
  await user.seesColor("r");
  await user.sees(".t-command", "P\nC\nW");
  await user.type(square("0,128,0"));
  await user.seesColor("g");
  assert.equal(await user.text("#tick"), "10");

  await user.type(`// 🔥\n${square("0,0,128 /* 🔥 */ @nobody")}`);
  await user.sees("#problems", /^Line 5.*nobody/);
  await user.sees(".cm-lintRange-error", /^@?\n?nobody$/);
  await user.sees("#notice-text", /last good version/);
  await page.click("#dice");
  await user.seesColor("g");

  await user.type(`param idle 1\n${square("0,0,128")}`);
  await user.seesColor("b");
  await user.sees("#verdict", "1 warning");
  await user.sees("#problems", /idle/);
  assert.ok(await page.isHidden("#notice"));
});

test("it completes, explains, indents and formats", async () => {
  await user.open("anime a{script{W60}}");
  await page.focus(".cm-content");
  await page.keyboard.press("Shift+Alt+f");
  const formatted = "anime a {\n    script  { W60 }\n}\n";
  await until(user.script, formatted);

  await page.hover(".t-command");
  await user.sees(".help code", /^W/);
  await page.mouse.move(0, 0);
  await page.click(".t-animation");
  await page.keyboard.press("Control+i");
  await user.sees(".help", /^anime a.*60/s);

  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.type("faci");
  await user.sees(".cm-tooltip-autocomplete [aria-selected] .cm-completionLabel", "facing");
  await page.click(".cm-tooltip-autocomplete [aria-selected]");
  await until(user.script, /^anime a \{\n {4}facing ?\n/);
});

test("a number is dragged or nudged, within what the language takes", async () => {
  await user.open(square("10,0,0"));
  await user.drag('.t-number:text-is("10")', 300, 0);
  await until(user.script, /C(?!10,)\d+,0,0 /);
  await page.keyboard.press("Control+z");
  await until(user.script, square("10,0,0"));

  await user.open("anime a { script { W3 } }", {}, 1);
  await page.click(".t-number");
  await page.keyboard.press("Alt+ArrowUp");
  await until(user.script, "anime a { script { W4 } }");
  await page.keyboard.press("Shift+Alt+ArrowDown");
  await until(user.script, /W[01] /);
});

test("Enter indents as the brackets say, and a closing one goes back", async () => {
  await user.open("");
  await page.focus(".cm-content");
  await page.keyboard.type("anime a {\nscript {\n// :-}\n(9\nW1");
  await until(user.script, "anime a {\n    script {\n        // :-}\n        (9\n            W1)\n    }\n}");
  await user.type("anime a {\n    script {\n        W1");
  await page.keyboard.type("\n}");
  await until(user.script, "anime a {\n    script {\n        W1\n    }");
});

test("the words and the blocks are highlighted", async () => {
  await user.open('const hot "#f80"\ncurve pop { 0:1 }\nanime a { script { over 2s { scale along pop  color $hot  until go } } }');
  for (const [kind, text] of Object.entries({
    loop: /over/,
    unit: "s",
    signal: "go",
    curve: "pop\npop",
    constant: "hot\nhot",
    color: '"#f80"',
  })) {
    await user.sees(`.t-${kind}`, text);
    const colors = await page
      .locator(`.t-${kind}`)
      .first()
      .evaluate((token) => [token, document.body].map((each) => getComputedStyle(each).color));
    assert.notEqual(colors[0], colors[1]);
  }
});

test("accepting a texture's name leaves the cursor after its quotes", async () => {
  await user.open("");
  await page.focus(".cm-content");
  await page.keyboard.type('anime a { tex "builtin:squ');
  await page.click('.cm-tooltip-autocomplete li:has-text("square")');
  await page.keyboard.type(" 1");
  await until(user.script, 'anime a { tex "builtin:square" 1}');
});

test("a Mac's Shift-Alt-F formats, and its help names keys that work there", async (t) => {
  const mac = await User.arrive();
  t.after(mac.leave);
  await mac.page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  await mac.open("anime a{script{W60}}");
  await mac.page.focus(".cm-content");
  const keyboard = await mac.page.context().newCDPSession(mac.page);
  const [alt, shift] = [1, 8];
  await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Ï", text: "Ï", code: "KeyF", modifiers: alt | shift });
  await until(mac.script, /^anime a \{\n {4}script +\{ W60 \}\n\}\n$/);
  await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Dead", code: "KeyI", modifiers: alt });
  await mac.page.waitForSelector(".cm-tooltip-autocomplete");
  await mac.page.click("#help");
  await mac.sees('#keys dt:text-is("Complete") + dd', "⌥ I");
});
