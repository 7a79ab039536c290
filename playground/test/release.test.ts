// testdata/release2.json holds a link, and the whole database, that the playground of commit 33826e4 made. It also has how many
// sprites that showed at one tick of the work with an image. Never edit it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { User, until } from "./user";

interface Fixture {
  link: string;
  tick: number;
  live: string;
  database: {
    name: string;
    version: number;
    works: { id: string; name: string; source: string }[];
    assets: Record<string, { name: string; data: string }[]>;
  };
}

const { link, tick, live, database }: Fixture = JSON.parse(readFileSync("test/testdata/release2.json", "utf8"));

function fill({ name, version, works, assets }: Fixture["database"]) {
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

test("the work and the links of the last release open whole", async (t) => {
  const user = await User.arrive();
  const { page } = user;
  t.after(user.leave);
  await user.visit("#new", "untitled");
  await page.evaluate(
    (name) => new Promise((resolve) => indexedDB.deleteDatabase(name).addEventListener("success", resolve)),
    database.name,
  );
  await page.evaluate(fill, database);
  const settings = async () => [
    await page.inputValue("#effect"),
    await page.inputValue("#seed"),
    await page.getByRole("slider", { name: "heat" }).inputValue(),
    await page.isChecked("#black"),
  ];
  const sourceOf = (name: string) => database.works.find((work) => work.name === name)?.source ?? assert.fail(name);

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
