import { explain } from "../engine/engine";
import type { Summary } from "../work/database";
import { loadArchive } from "../work/files";
import type { Start, Starts } from "../work/starts";
import type { WorkStore } from "../work/store";
import { box, button, dialog, el, iconButton, part } from "./dom";
import { download } from "./download";
import { complain } from "./toast";

function card(href: string, picture: string, title: string, note = "") {
  const image = picture ? el("img", { src: picture, alt: "", loading: "lazy" }) : el("span", { className: "blank" });
  const link = el("a", { href, onclick: () => dialog("library").close() }, image, el("strong", {}, title), note && el("small", {}, note));
  if (href === location.hash) link.ariaCurrent = "page";
  return el("li", {}, link);
}

const when = (time: number) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

async function downloadAll(store: WorkStore) {
  try {
    const works = await Promise.all((await store.list()).map(({ id }) => store.get(id)));
    download("anime-effects.zip", (await loadArchive()).zipWorks(works.flatMap((work) => work ?? [])));
  } catch (error) {
    complain(`Your effects weren't downloaded: ${explain(error)}`, "work");
  }
}

interface Keeper {
  store: WorkStore;
  photograph(): void;
  remove(id: string, onChange: () => void): Promise<void>;
}

/** The library offers the user's works, the tutorial and the gallery. */
export function offerLibrary(starts: Starts, keeper: Keeper) {
  const own = (work: Summary) => {
    const item = card(`#work=${work.id}`, work.picture, work.name, when(work.changed));
    item.append(iconButton("trash", `Delete ${work.name}`, () => void keeper.remove(work.id, () => void listWorks())));
    return item;
  };
  const listWorks = async () => {
    const works = await keeper.store.list();
    box("works").replaceChildren(...works.map(own));
    box("works-section").hidden = works.length === 0;
  };
  button("open").onclick = async () => {
    keeper.photograph();
    await listWorks();
    const described = (start: Start) => start.paragraphs[0]?.[0]?.text;
    box("steps").replaceChildren(...starts.tutorial.map((step, i) => card(`#step=${i + 1}`, step.picture, step.title, `Step ${i + 1}`)));
    box("gallery").replaceChildren(
      ...starts.gallery.map((start) => card(`#example=${start.name}`, start.picture, start.title, described(start))),
    );
    dialog("library").showModal();
    box("works-section").scrollIntoView();
    box("works").querySelector("a")?.focus({ preventScroll: true });
  };
  button("save-all").onclick = () => void downloadAll(keeper.store);
  part("new", HTMLAnchorElement).onclick = () => dialog("library").close();
}
