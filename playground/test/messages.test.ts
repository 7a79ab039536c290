import assert from "node:assert/strict";
import { test } from "node:test";
import { pack } from "./browser";
import { square, until, user } from "./user";

const { page } = user;

test("a message goes when it stops being true", async () => {
  await user.open("anime a { script { W9 Q } }");
  await page.click("#format");
  await user.sees("#toasts", /wasn't formatted/);
  await user.type("anime a { script { W9 } }");
  await user.sees("#toasts", "");

  const link = pack(JSON.stringify({ name: "whole", source: square("128") }));
  await user.go(link.slice(0, -20));
  await user.sees("#toasts", /cut short/);
  await user.visit(link, "whole");
  await user.sees("#toasts", "");
});

test("a message covers no control, and is never under a dialog", async () => {
  await user.drop({ "a.pdf": "%PDF" });
  const covered = () =>
    page.evaluate(() => {
      const controls = (document.querySelector("dialog[open]") ?? document).querySelectorAll(
        ":is(#bar, #tools, #theatre, header, #toasts) button",
      );
      return [...controls].flatMap((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        return width > 0 && !control.matches(":disabled") && !control.contains(top) ? [control.outerHTML] : [];
      });
    });
  assert.deepEqual(await covered(), []);
  await page.click("#export");
  await user.sees("#exports #toasts", /a\.pdf/);
  assert.deepEqual(await covered(), []);
  await page.keyboard.press("Escape");
  await user.dismiss(/a\.pdf/);
});

test("an empty script says how to begin, and not that it has errors", async () => {
  await user.open(square("128,0,0"));
  await page.focus(".cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await user.sees("#notice-text", /^There is no animation to play yet/);
  await user.sees("#verdict", "");
  assert.deepEqual([await user.text("#most"), await user.text("#live")], ["–", "0"]);

  await page.keyboard.insertText(/anime dot.*\}/s.exec(await user.text(".cm-placeholder"))?.[0] ?? "");
  await user.sees("#verdict", "No problems");
  await until(() => page.isHidden("#notice"), true);
  await user.scrub(10);
  await user.seesColor("rgb");
});
