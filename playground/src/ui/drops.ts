import type { Asset } from "../engine/protocol";
import { fieldFor } from "../work/assets";
import { box, button, el, iconButton, input } from "./dom";

/** A browser repeats dragover more often than this many milliseconds, for as long as a drag is over the page. */
const dragPulse = 700;

/** Takes files that are dropped anywhere on the page, or chosen. */
export function acceptFiles(take: (files: File[]) => void) {
  const chooser = input("chooser");
  button("add").onclick = () => chooser.click();
  chooser.onchange = () => {
    take([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  // A browser offers one of the page's own pictures as a file too.
  addEventListener("dragstart", (event) => {
    if (event.target instanceof Element && event.target.closest("a, img")) event.preventDefault();
  });
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  let fading = 0;
  const uncover = () => {
    box("dropping").hidden = true;
  };
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    box("dropping").hidden = false;
    // No event says for sure that a drag has left or was given up.
    clearTimeout(fading);
    fading = window.setTimeout(uncover, dragPulse);
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    uncover();
    take([...(event.dataTransfer?.files ?? [])]);
  });
}

export function showAssets(assets: readonly Asset[], insert: (text: string) => void, remove: (asset: Asset) => void) {
  box("assets").replaceChildren(
    ...assets.map((asset) =>
      el(
        "li",
        {},
        el("button", { title: `Insert ${fieldFor(asset)}`, onclick: () => insert(fieldFor(asset)) }, asset.name),
        iconButton("close", `Remove ${asset.name}`, () => remove(asset)),
      ),
    ),
  );
}
