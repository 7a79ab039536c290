import assert from "node:assert/strict";
import { test } from "node:test";
import { png, site, square, textured, until, user } from "./user";

const { page } = user;

test("an image and a mesh are dropped in, and survive a reload with the script and the stage", async () => {
  const source = 'anime a { tex "art\\green.png" mesh "../tri.obj" size 1 script { P0,1,0 W999 } }';
  await user.open(source);
  await user.sees("#verdict", "2 errors");
  await user.sees("#notice-text", /^Nothing plays/);
  assert.equal(await user.text("#live"), "0");
  await user.drop({ "Green.PNG": png(4, 4, [0, 255, 0, 255]), "tri.obj": "v -1 -1 0\r\nv 1 -1 0\r\nv 0 1 0\r\nf 1 2 3\r\n" });
  await user.seesColor("g");
  await user.sees("#verdict", "No problems");
  await page.fill("#seed", "77");
  await page.fill("#name", "kept");
  await user.sees("#saved", "Saved");

  await user.reload();
  await until(user.script, source);
  await user.scrub(10);
  await user.seesColor("g");
  assert.deepEqual([await page.inputValue("#name"), await page.inputValue("#seed")], ["kept", "77"]);

  await page.getByLabel("Remove Green.PNG").click();
  await user.sees("#verdict", "1 error");
  await page.click('#toasts button:text-is("Undo")');
  await user.sees("#verdict", "No problems");
});

test("opening an example or a link keeps the work, and a deletion can be undone", async () => {
  await user.open(square("128,0,0"));
  await page.fill("#name", "precious");
  await user.type("// half typed {");
  await user.visit("#step=1", "tutorial-1");
  await user.open(square("0,0,128"));
  await page.goBack();
  await page.goBack();
  await until(user.script, "// half typed {");

  await page.click("#open");
  await page.getByLabel("Delete precious").click();
  await until(() => page.inputValue("#name"), "untitled");
  await page.click('#toasts button:text-is("Undo")');
  await page.click('#works a:has-text("precious")');
  await until(user.script, "// half typed {");
});

test("a link holds the script and the stage", async () => {
  const source = `// 火花 🔥\nparam heat 0\n${square("0..128$heat,0,0")}`;
  await user.open(source, { seed: 9 });
  await page.getByRole("slider", { name: "heat" }).fill("1");
  await page.click("#share");
  await page.click("#copy-link");
  const link = await page.inputValue("#link");
  await until(() => page.evaluate(() => navigator.clipboard.readText()), link);
  await page.keyboard.press("Escape");

  await user.open(square("0,0,128"));
  await user.go(`${link.slice(site.length)}).`);
  await until(user.script, source);
  await user.scrub(10);
  await user.seesColor("r");
  assert.equal(await page.inputValue("#seed"), "9");
});

test("scripts open as people save them, and together if they are dropped together", async () => {
  await user.open(square("128,0,0"));
  await user.drop({
    "Fire.ANIME": Buffer.from("\ufeffanime fire { script { @a W9 } }\r\n// é", "utf16le"),
    "part.anime": `\ufeff${textured("b.png")}`,
    "b.png": png(2, 2, [0, 0, 255, 255]),
  });
  assert.equal(await user.script(), `anime fire { script { @a W9 } }\n// é\n\n${textured("b.png")}`);
  assert.equal(await page.inputValue("#name"), "Fire");
  await user.scrub(5);
  await user.seesColor("b");
});

test("an edit to a step of the tutorial is there after Next and Back, in one copy", async () => {
  await user.visit("#step=2", "tutorial-2");
  const original = await user.script();
  for (const edit of ["// first", "// second"]) {
    await user.type(edit);
    await page.click("#lesson-next");
    await until(() => page.inputValue("#name"), "tutorial-3");
    await page.click("#lesson-back");
    await until(user.script, edit);
  }
  assert.equal((await user.works()).filter((name) => name === "tutorial-2").length, 1);
  await page.click("#lesson-reset");
  await until(user.script, original);
});

test("an example that was tuned is kept, and one that was only looked at differently is as it was left", async () => {
  await user.open(`param heat 0\n${square("0..128$heat,0,0")}`);
  const name = await page.inputValue("#name");
  await page.check("#day");
  await user.open(square("0,0,128"));
  assert.ok(!(await user.works()).includes(name));
  await page.goBack();
  await until(() => page.isChecked("#day"), true);
  await page.getByRole("slider", { name: "heat" }).fill("0.75");
  await user.open(square("0,0,128"));
  await page.click("#open");
  await page.click(`#works a:has-text("${name}")`);
  await until(() => page.getByRole("slider", { name: "heat" }).inputValue(), "0.75");
});

test("a link to an edited effect with walls and a target plays the same run", async () => {
  const source = (speed: number) => `anime a { script { (L @b,2 W1) } }
anime b { tex "builtin:square" size 0.1 script { P0,1,0 B${speed} (90 G0,-0.002,0 !bounce 0.8 !pull 0.001 W1) } }`;
  await user.open(source(0.06), {}, 80);
  await page.click('.t-number:text-is("0.06")');
  await page.keyboard.press("Shift+Alt+ArrowUp");
  await until(user.script, source(0.07));
  const mine = await user.picture();
  await page.click("#share");
  await page.waitForSelector("#sharing[open]");
  assert.equal(await page.locator("#sharing .caution:visible").count(), 0);
  await user.go((await page.inputValue("#link")).slice(site.length));
  await user.sees("#saved", /own copy/);
  await user.scrub(80);
  assert.deepEqual(await user.picture(), mine);
});

test("sharing says when a link has errors or lacks files", async () => {
  await user.open(textured("a.png"));
  await user.drop({ "a.png": png(1, 1, [9, 9, 9, 255]), "unused.png": png(1, 1, [9, 9, 9, 255]) });
  const cautions = async () => {
    await page.click("#share");
    await page.waitForSelector("#sharing[open]");
    const text = await user.text("#sharing .caution:visible");
    await page.keyboard.press("Escape");
    return text;
  };
  assert.match(await cautions(), /^A link holds no files.* without a\.png\. [^\n]*$/);
  await user.type("anime a {");
  assert.match(await cautions(), /^The script has errors/);
});
