// This file fills in the help dialog.

import { loadReference } from "../editor/reference";
import { explain } from "../engine/engine";
import { box, button, dialog, el, input, isApple } from "./dom";

async function listTopics() {
  const { topics } = await loadReference();
  const wanted = input("lookup").value.trim().toLowerCase();
  const sections = topics.flatMap(({ title, entries }) => {
    const found = entries.filter(({ usage, meaning }) => `${usage} ${meaning}`.toLowerCase().includes(wanted));
    const rows = found.flatMap(({ usage, meaning }) => [el("dt", {}, el("code", {}, usage)), el("dd", {}, meaning)]);
    return rows.length ? [el("h3", {}, title), el("dl", {}, ...rows)] : [];
  });
  box("topics").replaceChildren(...(sections.length ? sections : [el("p", {}, "Nothing in the language matches that.")]));
}

export function offerHelp() {
  if (isApple) for (const key of dialog("keys").querySelectorAll<HTMLElement>("[data-apple]")) key.textContent = key.dataset.apple ?? "";
  const list = () => listTopics().catch((error) => box("topics").replaceChildren(`The list wasn't loaded: ${explain(error)}`));
  input("lookup").oninput = list;
  button("help").onclick = () => {
    dialog("keys").showModal();
    void list();
  };
}
