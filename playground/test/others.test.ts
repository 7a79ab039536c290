// One short visit in each of the other browsers, through all that the playground does differently in them or asks of them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { pack, serve } from "./browser";
import { firefox, webkit } from "./drivers";
import { until } from "./waiting";

const site = await serve("../build/site");

const source = `curve pop { 0:1  1:1 }
const paint "#ff8000"
anime a { tex "builtin:square" size 1 script { color $paint  over 3000 { scale along pop } } }`;

for (const [name, start] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`${name} draws, edits, saves and exports`, async (t) => {
    const browser = await start();
    t.after(() => browser.close());
    const read = (selector: string, property = "textContent") =>
      browser.evaluate<string | boolean>(`document.querySelector(${JSON.stringify(selector)})?.${property}`);
    const seesColor = (rgb: number[]) =>
      until(async () => {
        const { x, y, width, height } = await browser.evaluate<DOMRect>("view.getBoundingClientRect().toJSON()");
        const screen = PNG.sync.read(await browser.screenshot());
        return [
          ...screen.data.subarray(4 * (Math.round(y + height / 2) * screen.width + Math.round(x + width / 2))).subarray(0, 3),
          await read("#notice-text"),
        ];
      }, [...rgb, ""]);

    await browser.go(site + pack(JSON.stringify({ source, setup: { backdrop: "black" } })));
    await until(() => read("#stage", "dataset.state"), "showing");
    await seesColor([255, 128, 0]);
    assert.equal(await browser.evaluate(`performance.getEntriesByName(new URL("engine.wasm", location).href).length`), 1);
    await browser.click("#play");
    await until(() => browser.evaluate("Math.round(canvas.width / devicePixelRatio) - view.clientWidth"), 0);

    await until(() => read("#verdict"), "No problems");
    // The browser's own picker can't be worked from here, so it is kept shut.
    await browser.evaluate(`picker.addEventListener("click", (event) => event.preventDefault())`);
    await browser.click(".swatch");
    await browser.evaluate(`(picker.value = "#2040c0", picker.dispatchEvent(new Event("input")))`);
    await seesColor([0x20, 0x40, 0xc0]);
    await browser.click(".preview");
    await browser.type("+");
    await until(() => read(".cm-line"), "curve pop { 0:1  0.5:1  1:1 }");

    await browser.click("#open");
    await until(() => read("#works img", "src.length > 1500"), true);
    await until(() => read("#saved"), "Saved");
    await browser.go(`${site}?again`);
    await until(() => read("#stage", "dataset.state"), "showing");
    await seesColor([0x20, 0x40, 0xc0]);

    // The download itself would need a folder that each browser names differently, so its file is caught on the way.
    await browser.evaluate(
      "void (HTMLAnchorElement.prototype.click = () => {}, URL.createObjectURL = (blob) => void (window.saved = blob))",
    );
    await browser.click("#export");
    await browser.evaluate(
      `Object.entries({ side: 32, ticks: 8 }).forEach(([id, value]) => document.getElementById("film-" + id).value = value)`,
    );
    await browser.click("#save-sheet");
    await until(() => read("#outcome"), /^Saved .*n_anime 4/);
    const sheet = PNG.sync.read(
      Buffer.from(await browser.evaluate<number[]>("window.saved.arrayBuffer().then((data) => [...new Uint8Array(data)])")),
    );
    assert.deepEqual([...sheet.data.subarray(4 * (16 * sheet.width + 16)).subarray(0, 4)], [0x20, 0x40, 0xc0, 255]);
  });
}
