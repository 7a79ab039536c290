// This file fills in the help dialog.

import { explain } from "../engine/engine";
import { fetchJSON } from "../engine/fetch";
import { box, button, dialog, el, input, isApple } from "./dom";

interface Topic {
  title: string;
  /** Short is a command's letter, if it has one. */
  entries: { short: string; usage: string; meaning: string }[];
}

let topics: Topic[] | undefined;

async function listTopics() {
  topics ??= await fetchJSON<Topic[]>("reference.json");
  const wanted = input("lookup").value.trim().toLowerCase();
  const sections = topics.flatMap(({ title, entries }) => {
    const found = entries.filter(({ usage, meaning }) => `${usage} ${meaning}`.toLowerCase().includes(wanted));
    const rows = found.flatMap(({ short, usage, meaning }) => [
      el("dt", {}, el("code", {}, usage), short && el("kbd", {}, short)),
      el("dd", {}, meaning),
    ]);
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
