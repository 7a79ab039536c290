import { box } from "./dom";

/** Nothing outside an open dialog can be seen well or clicked, so the messages and the cover for drops move into it. */
export function setUpDialogs() {
  const [movers, home] = [[box("toasts"), box("dropping")], box("toasts").parentElement];
  const observer = new MutationObserver(() => (document.querySelector("dialog[open]") ?? home)?.append(...movers));
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector("header .icon")?.addEventListener("click", () => dialog.close());
    observer.observe(dialog, { attributeFilter: ["open"] });
  }
}
