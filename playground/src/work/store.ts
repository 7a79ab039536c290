import { type DBSchema, openDB } from "idb";
import type { Asset } from "../engine/protocol";
import { maxName, newId, type Work } from "./work";

export type Summary = Omit<Work, "assets">;

interface Schema extends DBSchema {
  works: { key: string; value: Summary };
  // Assets are stored apart from the text, so that a keystroke doesn't write the images again, and the text is saved even if
  // they don't fit.
  assets: { key: string; value: readonly Asset[] };
}

type Contents = Pick<Work, "name" | "source" | "assets">;

/** The store keeps the user's works in the browser. What it can't store stays in memory, and is tried again. */
export class WorkStore {
  /** This is called after each attempt to save, with the reason why some work isn't saved, or with "". */
  onSaved = (_fault: string) => {};
  /** This is called when a work has been saved as a copy, so as not to overwrite another tab's changes. */
  onForked = (_work: Work) => {};

  private readonly unsaved = new Set<Work>();
  private readonly stored = new WeakMap<Work, Partial<Contents>>();
  private readonly waiting = new Set<Work>();
  private writing = false;
  private readonly database = (async () =>
    openDB<Schema>("anime-playground", 1, {
      upgrade(database) {
        database.createObjectStore("works", { keyPath: "id" });
        database.createObjectStore("assets");
      },
    }))();

  get allSaved() {
    return this.unsaved.size === 0;
  }

  /** Returns the works, the last changed first. */
  async list(): Promise<Summary[]> {
    const stored = await this.database.then((database) => database.getAll("works")).catch(() => []);
    const works = new Map([...stored, ...this.unsaved].map((work) => [work.id, work]));
    return [...works.values()].sort((a, b) => b.changed - a.changed);
  }

  async get(id: string): Promise<Work | undefined> {
    for (const work of this.unsaved) if (work.id === id) return work;
    const database = await this.database;
    const [summary, assets = []] = await Promise.all([database.get("works", id), database.get("assets", id)]);
    if (!summary) return undefined;
    const work = { ...summary, assets };
    this.stored.set(work, { ...work });
    return work;
  }

  save(work: Work) {
    this.unsaved.add(work);
    for (const each of this.unsaved) this.waiting.add(each);
    void this.flush();
  }

  async remove(work: Work) {
    this.unsaved.delete(work);
    this.waiting.delete(work);
    this.stored.delete(work);
    const transaction = (await this.database).transaction(["works", "assets"], "readwrite");
    await Promise.all([
      transaction.objectStore("works").delete(work.id),
      transaction.objectStore("assets").delete(work.id),
      transaction.done,
    ]);
  }

  private async flush() {
    if (this.writing) return;
    this.writing = true;
    let fault = "";
    for (const work of this.waiting) {
      this.waiting.delete(work);
      try {
        await this.write(work);
        if (!this.waiting.has(work)) this.unsaved.delete(work);
      } catch (error) {
        const full = error instanceof DOMException && error.name === "QuotaExceededError";
        fault = full ? "The browser's storage is full" : "The browser doesn't let this page store anything";
      }
    }
    this.writing = false;
    this.onSaved(this.allSaved ? "" : fault);
  }

  private async write(work: Work) {
    const database = await this.database;
    const transaction = database.transaction("works", "readwrite");
    const before = this.stored.get(work) ?? {};
    const update = async () => {
      const theirs = await transaction.store.get(work.id);
      const edited = work.source !== before.source || work.assets !== before.assets || work.name !== before.name;
      if (theirs && theirs.revision !== work.revision) {
        if (!edited) return undefined;
        Object.assign(work, { id: newId(), name: `${work.name} (copy)`.slice(-maxName) });
        this.onForked(work);
      }
      const { assets, ...summary } = { ...work, revision: work.revision + Number(edited) };
      await transaction.store.put(summary);
      return { summary, assets, fresh: theirs?.id !== work.id };
    };
    const [written] = await Promise.all([update(), transaction.done]);
    if (!written) return;
    const { summary, assets, fresh } = written;
    work.revision = summary.revision;
    this.stored.set(work, { ...summary, assets: fresh ? undefined : before.assets });
    if (fresh || assets !== before.assets) await database.put("assets", assets, summary.id);
    this.stored.set(work, { ...summary, assets });
  }
}
