import assert from "node:assert/strict";
import { test } from "node:test";
import { png, square, textured, until, user } from "./user";

const { page } = user;

const [red, green] = [png(2, 2, [255, 0, 0, 255]), png(2, 2, [0, 255, 0, 255])];
const undo = (what: string) => page.click(`.toast:has-text("${what}") button:text-is("Undo")`);

test("replacing an image can be undone, and so can removing one, even after leaving", async () => {
  await user.open(textured("a.png"));
  await user.drop({ "a.png": red });
  await user.drop({ "A.png": green });
  await user.seesColor("g");
  await undo("Replaced a.png");
  await user.seesColor("r");

  await page.getByLabel("Remove a.png").click();
  await user.visit("#new", "untitled");
  await undo("Removed a.png");
  await page.goBack();
  await user.sees("#assets", "a.png");
  await user.scrub(10);
  await user.seesColor("r");
});

const [undoRemoval, goBack] = [() => undo("Removed a.png"), () => page.goBack()];
for (const [order, steps] of Object.entries({ "Undo and Back": [undoRemoval, goBack], "Back and Undo": [goBack, undoRemoval] }))
  test(`${order} bring a removed image back, even if storage is slower than the user`, async () => {
    await user.open(textured("a.png"));
    await user.drop({ "a.png": red });
    await page.getByLabel("Remove a.png").click();
    await user.sees("#saved", "Saved");
    await user.visit("#new", "untitled");
    await user.whileStorageWaits(async () => {
      for (const step of steps) await step();
    });
    await user.sees("#assets", "a.png");
    await user.sees("#saved", "Saved");
    await user.reload();
    await user.sees("#assets", "a.png");
  });

test("a script finds the image that was dropped before it", async () => {
  await user.open(square("128,0,0"));
  await user.drop({ "leaf.png": green, "other.png": red });
  await user.drop({ "tree.anime": textured("art/Leaf.png") });
  await user.scrub(10);
  await user.seesColor("g");
  assert.equal(await user.text("#assets"), "leaf.png");
});

test("comments in Shift-JIS are read as that, with a message", async () => {
  await user.drop({ "old.anime": Buffer.concat([Buffer.from("// "), Buffer.from("89ce89d4", "hex"), Buffer.from(`\n${square("128")}`)]) });
  await until(user.script, /^\/\/ 火花\nanime/);
  await user.dismiss(/old\.anime isn't in UTF-8.*Shift-JIS/);
});

const pixi = JSON.stringify({
  alpha: { start: 1, end: 1 },
  scale: { start: 10, end: 10 },
  color: { start: "#ffffff", end: "#ffffff" },
  speed: { start: 0, end: 0 },
  lifetime: { min: 1, max: 1 },
  frequency: 0.1,
  maxParticles: 100,
  pos: { x: 0, y: 0 },
  spawnType: "point",
});

test("another engine's effect is imported with the image that is dropped with it", async () => {
  await user.drop({ "My fire.json": `\ufeff${pixi}`, "spark.png": green });
  await until(user.script, /tex +"spark\.png"/);
  assert.deepEqual([await page.inputValue("#name"), await user.text("#assets")], ["My fire", "spark.png"]);
  await user.sees("#verdict", "No problems");
  await user.scrub(30);
  await user.seesColor("g");

  await user.drop({ "cut.json": pixi.slice(0, 60), "b.plist": "<html>", "c.pex": "", "d.p": "hello" });
  await user.dismiss(/^cut\.json wasn't opened: .+\nb\.plist wasn't opened: .+\nc\.pex wasn't opened: .+\nd\.p wasn't opened: /);
  assert.equal(await page.inputValue("#name"), "My fire");
});

test("a packed sheet is kept as one of the effect's files, and goes into its bundle", async () => {
  const frame = { frame: { x: 0, y: 0, w: 2, h: 2 }, duration: 5000 };
  await user.open('anime a { sheet "art/hero.json" size 1 script { play } }');
  await user.drop({ "Hero.json": JSON.stringify({ frames: [frame], meta: { image: "atlas.png" } }), "atlas.png": green });
  await user.sees("#toasts", /uses it with sheet "Hero\.json"/);
  await user.drop({ "hero.json": '{"frames":[{"frame":7}]}' });
  await user.dismiss(/hero\.json wasn't opened/);
  await user.sees("#saved", "Saved");
  await user.reload();
  await user.scrub(10);
  await user.seesColor("g");

  await page.click("#export");
  const bundle = await user.download("#save-bundle");
  await user.open(square("128,0,0"));
  await user.drop({ [bundle.name]: bundle.data });
  await user.scrub(10);
  await user.seesColor("g");
});
