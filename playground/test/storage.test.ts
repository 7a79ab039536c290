import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, describe, test } from "node:test";
import { png, site, square, textured, User, until } from "./user";

// These tests have a browser profile of their own, and two tabs in it.
const user = await User.arrive();
const { page } = user;
const other = await User.arrive({}, page.context());

async function create(name: string, source: string) {
  await user.open(source);
  await page.fill("#name", name);
  await user.sees("#saved", "Saved");
}

/** Creates a work, and opens it in both tabs. */
async function share(name: string, source: string) {
  await create(name, source);
  await other.visit(await page.evaluate(() => location.hash), name);
}

async function remove(who: User, name: string) {
  await who.page.getByLabel(`Delete ${name}`, { exact: true }).click();
  await who.page.waitForSelector(`.toast:has-text("Deleted “${name}”")`);
}

void describe("storage", () => {
  after(user.leave);

  test("the browser is asked to keep the work once there is some", async () => {
    await page.addInitScript(() => {
      navigator.storage.persist = async () => !!performance.mark("persist");
    });
    const asked = () => page.evaluate(() => performance.getEntriesByName("persist").length);
    await user.open("// mine");
    assert.equal(await asked(), 0);
    await page.fill("#name", "first");
    assert.equal(await asked(), 1);
  });

  test("two tabs that change one script keep both versions", async () => {
    await share("shared", "// first");
    await other.type("// theirs");
    await other.sees("#saved", "Saved");
    await user.type("// mine");
    await user.sees("#toasts", /Another tab.*shared \(copy\)/);
    await user.sees("#saved", "Saved");

    await user.visit(await other.page.evaluate(() => location.hash), "shared");
    assert.equal(await user.script(), "// theirs");
    await page.goBack();
    await until(user.script, "// mine");
  });

  test("two tabs' settings are merged, and a clash between them keeps both", async () => {
    const source = `param a 0\nparam b 0\n${square("0..128$a,0..128$b,0")}`;
    const slider = (who: User, name: string) => who.page.getByRole("slider", { name, exact: true });
    await share("tuned", source);
    await slider(other, "a").fill("0.25");
    await other.type(`// theirs\n${source}`);
    await other.sees("#saved", "Saved");
    await slider(user, "b").fill("0.5");
    await page.fill("#seed", "7");
    await page.keyboard.press("Enter");
    await user.sees("#saved", "Saved");
    await other.reload();
    await until(other.script, /^\/\/ theirs/);
    const settings = async (who: User) => [
      await slider(who, "a").inputValue(),
      await slider(who, "b").inputValue(),
      await who.page.inputValue("#seed"),
    ];
    assert.deepEqual(await settings(other), ["0.25", "0.5", "7"]);

    await slider(user, "a").fill("1");
    await user.sees("#toasts", /Another tab.*tuned \(copy\)/);
    await other.reload();
    assert.deepEqual(await settings(other), ["0.25", "0.5", "7"]);
  });

  test("an effect that another tab has deleted comes back only if it is edited", async () => {
    await share("doomed", square("128"));
    await other.page.click("#open");
    await remove(other, "doomed");
    await other.page.keyboard.press("Escape");
    await page.click("#dice");
    await user.sees("#saved", /^Deleted elsewhere/);
    assert.ok(!(await user.works()).includes("doomed"));
    await user.type("// still wanted");
    await user.sees("#toasts", /had been deleted.*saved as a new one/);
    await user.sees("#saved", "Saved");
    assert.ok((await other.works()).includes("doomed"));
    await other.page.close();
  });

  test("every deletion can be undone, however many there are", async () => {
    const before = await user.works();
    assert.ok(before.length >= 5);
    await page.click("#open");
    for (const name of before) await remove(user, name);
    await user.sees("#works", "");
    for (const name of before) await page.click(`.toast:has-text("“${name}”") button:text-is("Undo")`);
    await user.sees("#works strong", before.join("\n"));
    await user.reload();
    assert.deepEqual(await user.works(), before);
  });

  test("all the work is downloaded at once, comes back when that is dropped, and is saved after the browser has closed its database", async () => {
    await create("with image", textured("a.png"));
    await user.drop({ "a.png": png(2, 2, [0, 255, 0, 255]) });
    await page.fill("#seed", "42");
    await page.keyboard.press("Enter");
    const before = await user.works();
    await page.click("#open");
    const archive = await user.download("#save-all");
    await page.keyboard.press("Escape");

    // Clearing a site's data closes its connections, as the browser does when it evicts it.
    await (await page.context().newCDPSession(page)).send("Storage.clearDataForOrigin", {
      origin: new URL(site).origin,
      storageTypes: "all",
    });
    await user.drop({ "cut.zip": archive.data.subarray(0, 200) });
    await user.dismiss(/cut\.zip.*damaged or cut short/);
    await user.drop({ [archive.name]: archive.data });
    await user.sees("#saved", "Saved");
    await user.reload();
    await user.scrub(10);
    await user.seesColor("g");
    assert.equal(await page.inputValue("#seed"), "42");
    assert.deepEqual((await user.works()).sort(), before.sort());
  });

  test("when storage is full it says so, keeps the work, and saves it as soon as there is room", async (t) => {
    const hoarder = await User.arrive();
    t.after(hoarder.leave);
    const browser = await hoarder.page.context().newCDPSession(hoarder.page);
    const { origin } = new URL(site);
    await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 200_000 });
    await hoarder.open("// mine");
    await hoarder.drop({ "big.obj": `v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n# ${randomBytes(600_000).toString("base64")}` });
    await hoarder.sees(".toast.fault", /storage is full/);
    await hoarder.sees("#saved", "Not saved");

    await hoarder.open("// another");
    await hoarder.page.goBack();
    await until(hoarder.script, "// mine");
    await hoarder.sees("#assets", "big.obj");

    await browser.send("Storage.overrideQuotaForOrigin", { origin });
    await hoarder.sees("#saved", "Saved");
    await hoarder.reload();
    await until(hoarder.script, "// mine");
    await hoarder.sees("#assets", "big.obj");
  });
});
