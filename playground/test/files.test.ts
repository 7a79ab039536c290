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
