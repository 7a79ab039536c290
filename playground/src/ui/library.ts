import type { Span, Start, Starts } from "../work/starts";
import type { Summary, WorkStore } from "../work/store";
import { box, button, dialog, el, iconButton, part } from "./dom";

export const prose = (spans: Span[]) => spans.map(({ text, style }) => (style === "plain" ? text : el(style, {}, text)));

function card(href: string, picture: string, title: string, note = "") {
  const image = picture ? el("img", { src: picture, alt: "", loading: "lazy" }) : el("span", { className: "blank" });
  const link = el("a", { href, onclick: () => dialog("library").close() }, image, el("strong", {}, title), note && el("small", {}, note));
  if (href === location.hash) link.ariaCurrent = "page";
  return el("li", {}, link);
}

const when = (time: number) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The library offers the user's works, the tutorial and the gallery. */
export function offerLibrary(starts: Starts, store: WorkStore, beforeShowing: () => void, remove: (id: string) => Promise<void>) {
  const own = (work: Summary) => {
    const item = card(`#work=${work.id}`, work.picture, work.name, when(work.changed));
    const removed = async () => {
      dialog("library").close();
      await remove(work.id);
    };
    item.append(iconButton("trash", `Delete ${work.name}`, () => void removed()));
    return item;
  };
  const show = async (section: string) => {
    beforeShowing();
    const works = await store.list();
    const described = (start: Start) => start.paragraphs[0]?.[0]?.text;
    box("works").replaceChildren(...works.map(own));
    box("works-section").hidden = works.length === 0;
    box("steps").replaceChildren(...starts.tutorial.map((step, i) => card(`#step=${i + 1}`, step.picture, step.title, `Step ${i + 1}`)));
    box("gallery").replaceChildren(
      ...starts.gallery.map((start) => card(`#example=${start.name}`, start.picture, start.title, described(start))),
    );
    dialog("library").showModal();
    box(section).parentElement?.scrollIntoView();
    box(section).querySelector("a")?.focus({ preventScroll: true });
  };
  button("open").onclick = () => void show("works");
  part("new", HTMLAnchorElement).onclick = () => dialog("library").close();
}

/** Shows the tutorial's text for a step, counted from 1, or hides it for 0. */
export function showLesson({ tutorial }: Starts, number: number) {
  const step = tutorial[number - 1];
  box("lesson").hidden = !step;
  if (!step) return;
  box("lesson-count").textContent = `Step ${number} of ${tutorial.length}`;
  box("lesson-title").textContent = step.title;
  box("lesson-text").replaceChildren(...step.paragraphs.map((spans) => el("p", {}, ...prose(spans))));
  box("lesson-text").scrollTop = 0;
  const last = number === tutorial.length;
  Object.assign(part("lesson-back", HTMLAnchorElement), { href: `#step=${number - 1}`, hidden: number === 1 });
  Object.assign(part("lesson-next", HTMLAnchorElement), {
    href: last ? "#example=campfire" : `#step=${number + 1}`,
    text: last ? "The campfire" : "Next",
  });
}
