import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { launch, pack } from "./browser";
import { png, square, User, user } from "./user";

const { page } = user;

test("a damaged or oversized link is refused, and the work stays", async () => {
  await user.open(square("128,0,0"));
  await user.type("// mine");
  const here = () => page.evaluate(() => location.href);
  const address = await here();
  const good = pack(JSON.stringify({ source: square("0,128,0") }));
  const cases: [string, RegExp][] = [
    [good.slice(0, -9), /damaged or cut short/],
    [`${good.slice(0, -8)}${good.at(-8) === "A" ? "B" : "A"}${good.slice(-7)}`, /damaged/],
    ["#link=%%%", /damaged/],
    [pack("null"), /damaged/],
    [pack('{"source":7}'), /damaged/],
    [pack(" ".repeat(30e6)), /too large/],
    [`#link=${"A".repeat(70_000)}`, /too large/],
    ["#example=constructor", /names nothing/],
    ["#work=1-2", /use Share/],
  ];
  for (const [fragment, message] of cases) {
    await user.go(fragment);
    await user.dismiss(message);
    assert.deepEqual([await user.script(), await here()], ["// mine", address]);
  }

  const setup = { seed: -4, params: [null, { name: 1 }], target: [1e99, 0, 0], backdrop: "x", effect: {} };
  await user.visit(pack(JSON.stringify({ name: 5, source: square("0,128,0"), setup })), "shared");
  await user.scrub(10);
  await user.seesColor("g");

  for (const subject of ["{", "7", '{"Half":"wide"}', '{"Half":[0,0,0]}', '{"Half":[1,1,1],"Center":[1e38,1e38,0]}']) {
    await user.visit(pack(JSON.stringify({ name: subject, source: square("0,128,0"), subject })), subject);
    await user.scrub(10);
    await user.seesColor("g");
  }

  await user.type(`// ${randomBytes(60_000).toString("base64")}`);
  await page.click("#share");
  await user.dismiss(/too long for a link/);
  await user.type("x".repeat(300_000));
  await user.dismiss(/256 KiB/);
});

test("a damaged or oversized file is refused by name, and replaces nothing", async () => {
  await user.open('anime a { tex "a.png" size 1 script { P0,1,0 W999 } }');
  const image = png(8, 8, [0, 255, 0, 255]);
  await user.drop({ "a.png": image });
  await user.drop({
    "a.png": image.subarray(0, 50),
    "wide.png": png(9000, 1, [0, 0, 0, 0]),
    "b.obj": "f 1 2 3",
    "c.animb": "\x89ANI",
    "d.anime": image,
    "e.anime": "x".repeat(300_000),
    "f.pdf": "%PDF",
  });
  const causes = [
    "a.png.*decoded",
    "wide.png.*8192",
    "b.obj.*:1",
    "c.animb.*bundle",
    "d.anime.*text",
    "e.anime.*256 KiB",
    "f.pdf.*takes PNG",
  ];
  await user.dismiss(new RegExp(causes.join(".*\n")));
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "huge.png"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await user.dismiss(/huge.png.*64 MiB/);
  await user.seesColor("g");
});

test("names, comments and errors stay text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  await user.open(`// ${markup}\nanime a { script { W9 } }\nanime b { tex "${markup}" size 1 script { W9 } }`);
  await page.fill("#name", markup);
  await user.drop({ [`${markup}.png`]: png(1, 1, [0, 0, 0, 0]), [`${markup}.gif`]: "" });
  await user.sees(".toast.fault", /<img src=x/);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
  await user.clearToasts();
  await page.locator(".t-animation").first().click();
  await page.keyboard.press("Control+i");
  for (const place of [".help", "#problems", "#assets"]) await user.sees(place, /<img src=x/);
  await page.click("#open");
  await user.sees("#works", /<img src=x/);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
  await page.keyboard.press("Escape");
});

test("a lost context is explained, and the picture comes back", async () => {
  await user.open(square("128,0,0"));
  const loser = await (await user.painter()).evaluateHandle(() => canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context"));
  await loser.evaluate((loser) => loser?.loseContext());
  await user.type(square("0,128,0"));
  await user.sees("#notice-text", /taken away the graphics context/);
  await loser.evaluate((loser) => loser?.restoreContext());
  await user.seesColor("g");
  assert.ok(await page.isHidden("#notice"));

  await loser.evaluate((loser) => loser?.loseContext());
  await user.type(square("0,0,128"));
  await page.click("#retry");
  await user.seesColor("b");
});

test("without WebGL 2 it says so, and all else works", async (t) => {
  const browser = await launch("--disable-gpu", "--disable-software-rasterizer");
  t.after(() => browser.close());
  const plain = await User.arrive({}, await browser.newContext());
  await plain.visit(pack(JSON.stringify({ name: "plain", source: square("128") })), "plain");
  await plain.sees("#notice-text", /doesn't offer WebGL 2/);
  await plain.sees("#most", "≤ 1");
  await plain.page.click("#export");
  assert.ok((await plain.download("#save-bundle")).data.includes("anime square"));
});
