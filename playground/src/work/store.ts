import { type Database, type Summary, withDatabase } from "./database";
import { checkedScene, mergedSetups } from "./setup";
import { maxName, newId, type Work } from "./work";

/** What couldn't be saved is tried again after this many milliseconds, since another tab or program may have made room. */
const retryDelay = 5000;

const upgraded = (summary: Summary): Summary => ({ ...summary, ...checkedScene(summary) });

/** The store keeps the user's works in the browser. What it can't store stays in memory, and is tried again. */
export class WorkStore {
  /** This is called after each attempt to save, with the reason why some work isn't saved, or with "". */
  onSaved = (_fault: string) => {};
  /** This is called when a work has been saved under a new id, because another tab has changed or deleted the stored one. */
  onForked = (_work: Work, _cause: "changed" | "deleted") => {};

  private readonly unsaved = new Set<Work>();
  private readonly waiting = new Set<Work>();
  /** This has each work as this tab last read or wrote it, to tell this tab's changes from another's. */
  private readonly bases = new WeakMap<Work, Summary & Partial<Work>>();
  private readonly gone = new WeakSet<Work>();
  private queue: Promise<unknown> = Promise.resolve();
  private retry = 0;

  get allSaved() {
    return this.unsaved.size === 0;
  }

  /** Reports whether a work was found to have been deleted elsewhere. Only an edit to it saves it again. */
  isGone = (work: Work) => this.gone.has(work);

  /** Returns the works, the last changed first. */
  async list(): Promise<Summary[]> {
    const stored = await this.inTurn((database) => database.getAll("works")).catch(() => []);
    const works = new Map([...stored, ...this.unsaved].map((work) => [work.id, work]));
    return [...works.values()].sort((a, b) => b.changed - a.changed);
  }

  async get(id: string): Promise<Work | undefined> {
    const findUnsaved = () => [...this.unsaved].find((work) => work.id === id);
    const before = findUnsaved();
    if (before) return before;
    const [summary, assets = []] = await this.inTurn((database) => Promise.all([database.get("works", id), database.get("assets", id)]));
    // The work may have been changed while it was being read.
    const since = findUnsaved();
    if (since || !summary) return since;
    const work = { ...upgraded(summary), assets };
    this.bases.set(work, { ...work });
    return work;
  }

  save(work: Work) {
    this.unsaved.add(work);
    this.flush();
  }

  async remove(work: Work) {
    this.unsaved.delete(work);
    await this.inTurn(async (database) => {
      this.bases.delete(work);
      const transaction = database.transaction(["works", "assets"], "readwrite");
      await Promise.all([
        transaction.objectStore("works").delete(work.id),
        transaction.objectStore("assets").delete(work.id),
        transaction.done,
      ]);
    });
    this.flush();
  }

  private inTurn<T>(job: (database: Database) => Promise<T>) {
    const turn = this.queue.then(() => withDatabase(job));
    this.queue = turn.catch(() => {});
    return turn;
  }

  private flush() {
    clearTimeout(this.retry);
    if (this.allSaved) this.onSaved("");
    for (const work of this.unsaved) if (!this.waiting.has(work)) void this.attempt(work);
  }

  private async attempt(work: Work) {
    this.waiting.add(work);
    let begun = false;
    try {
      await this.inTurn(async (database) => {
        begun = this.waiting.delete(work);
        if (this.unsaved.has(work)) await this.write(database, work);
      });
      if (!this.waiting.has(work)) this.unsaved.delete(work);
      if (this.allSaved) this.onSaved("");
    } catch (error) {
      if (!begun) this.waiting.delete(work);
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.onSaved(full ? "The browser's storage is full" : "The browser doesn't let this page store anything");
      clearTimeout(this.retry);
      this.retry = window.setTimeout(() => this.flush(), retryDelay);
    }
  }

  private async write(database: Database, work: Work) {
    const transaction = database.transaction("works", "readwrite");
    const update = async () => {
      const theirs = await transaction.store.get(work.id);
      const record = this.reconcile(work, theirs && upgraded(theirs));
      const mine = { ...work };
      if (record) await transaction.store.put(record);
      return { record, mine };
    };
    const [{ record, mine }] = await Promise.all([update(), transaction.done]);
    if (!record) return;
    const base = this.bases.get(work);
    // If the text that is stored is another tab's, this tab's stays behind it.
    if (this.isEdited(mine, base)) work.revision = record.revision;
    this.bases.set(work, { ...mine, assets: base?.assets });
    if (mine.assets !== base?.assets) await database.put("assets", mine.assets, mine.id);
    this.bases.set(work, mine);
  }

  private isEdited(work: Work, base: Partial<Work> | undefined) {
    return work.source !== base?.source || work.assets !== base.assets || work.name !== base.name;
  }

  /** Returns what to store for a work, given what is stored now. It overwrites nothing that another tab has changed. */
  private reconcile(work: Work, theirs: Summary | undefined): Summary | undefined {
    const base = this.bases.get(work);
    const edited = this.isEdited(work, base);
    const { assets: _, ...mine } = work;
    if (!base) return mine;
    if (!theirs && !edited) return void this.gone.add(work);
    const setup = theirs && mergedSetups(base.setup, mine.setup, theirs.setup);
    if (!setup || (edited && theirs.revision !== mine.revision)) {
      Object.assign(work, { id: newId(), name: theirs ? `${work.name} (copy)`.slice(-maxName) : work.name });
      this.bases.delete(work);
      this.gone.delete(work);
      this.onForked(work, theirs ? "changed" : "deleted");
      return this.reconcile(work, undefined);
    }
    this.gone.delete(work);
    const changed = Math.max(mine.changed, theirs.changed);
    if (theirs.revision !== mine.revision) return { ...theirs, setup, changed };
    const subject = mine.subject === base.subject ? theirs.subject : mine.subject;
    return { ...mine, setup, changed, subject, revision: mine.revision + Number(edited) };
  }
}
