// The address's fragment says what is open, so that a reload and the back button work.

import { decodeLink } from "./link";
import { blank, draftOf, type Starts } from "./starts";
import type { WorkStore } from "./store";
import type { Work } from "./work";

/** Returns the work that a URL fragment names. Any error is worded for the user. */
export async function resolve(fragment: string, starts: Starts, store: WorkStore): Promise<Work> {
  const [, kind, value = ""] = /^#(\w+)=?(.*)$/s.exec(fragment) ?? [];
  if (kind === "link") return decodeLink(value);
  if (kind === "new") return blank();
  if (kind === "work") {
    const work = await store.get(value).catch(() => undefined);
    if (work) return work;
    throw new Error("This address names an effect that isn't saved in this browser. To pass one on, use Share.");
  }
  const lesson = kind === "step" ? Number(value) : 0;
  const begun = lesson > 0 && (await store.list()).find((work) => work.lesson === lesson);
  if (begun) return resolve(`#work=${begun.id}`, starts, store);
  const start = kind === "example" ? starts.gallery.find(({ name }) => name === value) : starts.tutorial[lesson - 1];
  if (start) return draftOf(start, lesson);
  throw new Error("This link names nothing that the playground has.");
}

/** Returns the fragment to open when there is none: the work that was changed last, or else the gallery's first effect. */
export async function home(starts: Starts, store: WorkStore) {
  const [latest] = await store.list();
  return latest ? `#work=${latest.id}` : `#example=${starts.gallery[0]?.name}`;
}
