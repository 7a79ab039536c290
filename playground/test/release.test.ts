// Each file in testdata holds a link, and the whole database, that a release's playground made. Never edit one.
// release2.json is from commit 33826e4. It also has how many sprites showed at one tick of the work with an image.
// release3.json also has the zip file that "Download all" saved. Its scripts use no random numbers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { decodeLink } from "../src/work/link";
import { site, User, until } from "./user";

interface Database {
  name: string;
  version: number;
  works: { id: string; name: string; source: string; subject: string }[];
  assets: Record<string, { name: string; data: string }[]>;
}

const read = (name: string) => JSON.parse(readFileSync(`test/testdata/${name}.json`, "utf8"));
const second: { link: string; database: Database; tick: number; live: string } = read("release2");
const third: { link: string; database: Database; archive: { name: string; data: string } } = read("release3");

const stored = ({ works }: Database, name: string) => works.find((work) => work.name === name) ?? assert.fail(name);

function fill({ name, version, works, assets }: Database) {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    const stores = [opening.result.createObjectStore("works", { keyPath: "id" }), opening.result.createObjectStore("assets")];
    for (const work of works) {
      const files = assets[work.id]?.map(({ name, data }) => ({ name, data: Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)) }));
      stores[0]?.put(work);
      stores[1]?.put(files, work.id);
    }
  };
  return new Promise((resolve) => opening.addEventListener("success", () => resolve(opening.result.close())));
}

/** Returns a new user, whose browser holds the database if one is given. */
async function arrive(t: TestContext, database?: Database) {
  // The window is tall enough to show each of the scripts whole.
  const user = await User.arrive({ viewport: { width: 860, height: 800 } });
  t.after(user.leave);
  if (!database) {
    await user.visit("#new", "untitled");
    return user;
  }
  // The playground itself would make an empty database, so this is filled from a blank page of the same origin.
  await user.page.route(`${site}blank`, (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }));
  await user.go("blank");
  await user.page.evaluate(fill, database);
  return user;
}

test("the work and the links of the second release open whole", async (t) => {
  const { link, tick, live, database } = second;
  const user = await arrive(t, database);
  const { page } = user;
  const settings = async () => [
    await page.inputValue("#effect"),
    await page.inputValue("#seed"),
    await page.getByRole("slider", { name: "heat" }).inputValue(),
    await page.isChecked("#black"),
  ];
  const sourceOf = (name: string) => stored(database, name).source;

  await user.visit("", "swarm ü");
  await user.scrub(tick);
  assert.deepEqual(await settings(), ["swarm", "77", "0.75", true]);
  assert.deepEqual([await user.script(), await user.text("#assets"), await user.text("#live")], [sourceOf("swarm ü"), "White.PNG", live]);
  await page.click("#dice");
  await user.sees("#saved", "Saved");
  assert.deepEqual(await user.works(), ["swarm ü", "tutorial-2"]);

  await user.visit("#step=2", "tutorial-2");
  await until(user.script, sourceOf("tutorial-2"));
  await user.scrub(10);
  await user.seesColor("b");

  await user.visit(link, "swarm ü");
  await user.scrub(tick);
  assert.deepEqual(await settings(), ["swarm", "77", "0.75", true]);
  assert.deepEqual([await user.script(), await user.text("#live")], [sourceOf("swarm ü").replace("art/white.png", "builtin:square"), live]);
});

const flag = stored(third.database, "flag ü");
const draggedTarget = [2.898303, 1.677764, -0.21882105];

/** Checks that the third release's "flag ü" is open, with all that was set for it. */
async function seesFlag(user: User, expected: { source: string; assets: string[]; target: number[] | null }) {
  const { page } = user;
  await user.scrub(10);
  assert.equal(await user.script(), expected.source);
  for (const name of expected.assets) assert.ok((await user.text("#assets")).includes(name), name);
  assert.deepEqual(
    [await page.inputValue("#effect"), await page.inputValue("#seed"), await page.isChecked("#black")],
    ["flag", "77", true],
  );
  const numbers = {
    width: "3",
    "spot x": "0.25",
    "spot y": "1",
    "spot z": "-0.5",
    "team alpha": "0.75",
    "wind x": "-0.5",
    "wind y": "0.1",
    "wind z": "0.3",
    sun: "0.6",
    fog: "0.2",
  };
  for (const [name, value] of Object.entries(numbers))
    assert.equal(await page.getByLabel(`${name}, as a number`).inputValue(), value, name);
  assert.equal(await page.getByLabel("team", { exact: true }).inputValue(), "#00ff40");
  // The sheet's tagged frame is white and its other one is black, so green needs the JSON, its image and the colour parameter.
  await user.seesColor("g");
  assert.equal(await user.text("#live"), "2");

  // No control gives the numbers of the walls, the target or its path, but a new link does.
  await page.click("#share");
  await page.waitForSelector("#sharing[open]");
  const shared = await decodeLink((await page.inputValue("#link")).split("#link=")[1] ?? "");
  await page.keyboard.press("Escape");
  const props = (subject: string) => [JSON.parse(subject).Room, JSON.parse(subject).Drift];
  assert.deepEqual([shared.setup.target, props(shared.subject)], [expected.target, props(flag.subject)]);

  await page.click('#signals button:text-is("go")');
  await user.settle();
  await user.scrub(20);
  await user.sees("#live", "1");
}

async function seesBlueStep(user: User) {
  await until(user.script, stored(third.database, "tutorial-2").source);
  await user.scrub(10);
  await user.seesColor("b");
}

test("the work of the third release opens whole", async (t) => {
  const user = await arrive(t, third.database);
  await user.visit("", flag.name);
  await seesFlag(user, { source: flag.source, assets: ["Hero.json", "Atlas.PNG"], target: draggedTarget });
  await user.visit("#step=2", "tutorial-2");
  await seesBlueStep(user);
  assert.deepEqual((await user.works()).sort(), [flag.name, "tutorial-2"]);
});

test("a link of the third release opens whole", async (t) => {
  const user = await arrive(t);
  await user.visit(third.link, flag.name);
  const source = flag.source.replace('sheet "art/hero.json"  tag "wave"', 'tex "builtin:square"');
  await seesFlag(user, { source, assets: [], target: null });
});

test("a download of all the work of the third release opens whole", async (t) => {
  const user = await arrive(t);
  await user.drop({ [third.archive.name]: Buffer.from(third.archive.data, "base64") });
  await until(() => user.page.inputValue("#name"), flag.name);
  const source = flag.source.replace("art/hero.json", "Hero.json");
  await seesFlag(user, { source, assets: ["Hero.json", "Atlas.PNG"], target: draggedTarget });
  await user.visit("#step=2", "tutorial-2");
  await seesBlueStep(user);
  assert.deepEqual((await user.works()).sort(), [flag.name, "tutorial-2"]);
});
