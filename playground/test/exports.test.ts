import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, describe, test } from "node:test";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { hue, png, square, textured, until, user } from "./user";

const { page } = user;

const changing = 'anime a { tex "builtin:square" size 1 script { P0,1,0 C128,0,0 W4 C0,0,128 W4 } }';

void describe("exports", () => {
  afterEach(() => page.evaluate(() => document.querySelector<HTMLDialogElement>("#exports")?.close()));

  test("a script is exported as it is, and a bundle opens again with its image", async () => {
    const source = '// mine\nanime a { tex "art/y.png" size 1 script { P0,1,0 W999 } }';
    await user.open(source);
    await user.drop({ "y.png": png(2, 2, [255, 255, 0, 255]) });
    await page.fill("#name", "../Été: 2");
    await page.click("#export");
    assert.deepEqual(await user.download("#save-source"), { name: "Été-2.anime", data: Buffer.from(source) });
    const bundle = await user.download("#save-bundle");
    await page.click("#copy-go");
    await until(() => page.evaluate(() => navigator.clipboard.readText()), /"Été-2\.animb"\).*Effect\("a"\)/s);
    await page.keyboard.press("Escape");

    await user.open(square("128,0,0"));
    await user.drop({ [bundle.name]: bundle.data });
    await user.scrub(10);
    await user.seesColor("rg");
  });

  test("what is exported loads in animbin, however the script spells its files' names", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "anime-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const load = (files: Record<string, Uint8Array>, script: string) => {
      for (const [name, data] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), data);
      }
      assert.match(execFileSync("go", ["-C", "..", "run", "./cmd/animbin", "info", join(folder, script)], { encoding: "utf8" }), /^a\b/m);
    };
    const image = png(2, 2, [255, 0, 0, 255]);
    await user.open(textured("art/fire.png"));
    await user.drop({ "Fire.PNG": image });
    await page.fill("#name", "fire");
    await page.click("#export");
    load({ "fire.anime": (await user.download("#save-source")).data, "art/Fire.PNG": image }, "fire.anime");
    await user.sees("#outcome", /It needs Fire\.PNG/);
    load(unzipSync((await user.download("#save-folder")).data), "fire/fire.anime");
  });

  test("a GIF and a sprite sheet hold the effect's ticks", async () => {
    await user.open(changing, {}, 1);
    await page.click("#export");
    await page.fill("#film-side", "32");
    const sheet = PNG.sync.read((await user.download("#save-sheet")).data);
    await user.sees("#outcome", /texdev 2,2 {2}n_anime 4/);
    const at = (x: number, y: number) => sheet.data.subarray(4 * (y * sheet.width + x));
    assert.deepEqual([sheet.width, hue(at(16, 16)), hue(at(48, 16)), hue(at(16, 48)), hue(at(48, 48))], [64, "r", "r", "b", "b"]);
    assert.ok((at(0, 0)[3] ?? 255) < 40 && at(16, 16)[3] === 255);

    const frames = await page.evaluate(
      async (bytes) => {
        const decoder = new ImageDecoder({ data: Uint8Array.from(bytes), type: "image/gif" });
        const canvas = new OffscreenCanvas(32, 32).getContext("2d");
        const centres = [];
        for (const frameIndex of [0, 1]) {
          const { image } = await decoder.decode({ frameIndex });
          canvas?.drawImage(image, 0, 0);
          image.close();
          centres.push([...(canvas?.getImageData(16, 16, 1, 1).data ?? [])]);
        }
        return centres;
      },
      [...(await user.download("#save-gif")).data],
    );
    assert.deepEqual(frames.map(hue), ["r", "b"]);
  });

  test("a long export shows its progress and can be cancelled, and one too large is refused", async () => {
    await user.open(square("128,0,0"));
    await page.click("#export");
    await page.fill("#film-ticks", "3600");
    await page.fill("#film-side", "256");
    await page.click("#save-gif");
    await user.sees("#outcome", /^That makes 1800 pictures, and at this size there is room for 512/);
    await page.fill("#film-side", "128");
    await page.click("#save-gif");
    await user.sees("#outcome", /^Drawing picture (?!1 )\d+ of 1800/);
    assert.ok(await page.locator("#progress").evaluate((bar: HTMLProgressElement) => bar.position > 0));
    await page.click("#cancel");
    await user.sees("#outcome", "Cancelled.");
  });
});
