import { Editor } from "./editor/editor";
import { type Engine, explain } from "./engine/engine";
import type { Asset } from "./engine/protocol";
import { Stage } from "./stage/stage";
import { button, counted, input } from "./ui/dom";
import { showAssets } from "./ui/drops";
import { showLesson } from "./ui/lesson";
import { SaveStatus } from "./ui/saved";
import { complain, retract, tell } from "./ui/toast";
import { home, resolve } from "./work/address";
import { assetNamed, fieldFor, merged, namedBy, sizeOf, tooMuch } from "./work/assets";
import { joined, readFiles } from "./work/files";
import { blank, type Starts } from "./work/starts";
import { WorkStore } from "./work/store";
import { draft, maxAssets, maxName, newId, type Work } from "./work/work";

/** The app holds the open work, and keeps the editor, the stage, the URL and the stored works in step with it. */
export class App {
  work = blank();
  readonly store = new WorkStore();
  readonly stage: Stage;
  private readonly editor: Editor;
  private readonly status = new SaveStatus(this.store, () => this.work);
  /** This is the URL fragment that names the open work. */
  private address = "";
  /** These are the drafts that have been open, by address, so that going back to one finds its stage as it was left. */
  private readonly drafts = new Map<string, Work>();

  constructor(
    private readonly starts: Starts,
    engine: Engine,
  ) {
    this.stage = new Stage(engine, (scene, tuned) => (tuned ? this.change(scene) : this.keep(scene)));
    this.editor = new Editor((source, replaced) => this.edit({ source }, replaced), this.stage.started, starts.textures);
    input("name").oninput = () => this.change({ name: input("name").value.trim() || "untitled" });
    this.store.onForked = (work, cause) => {
      const what = cause === "changed" ? "Another tab has changed this effect" : "This effect had been deleted from the browser's storage";
      complain(`${what}, so yours is now saved as a new one, “${work.name}”.`, "work");
      if (work !== this.work) return;
      this.label(`#work=${work.id}`);
      input("name").value = work.name;
    };
    addEventListener("hashchange", () => void this.navigate());
  }

  /** Opens the work that the URL names. If that fails, the work that is open stays open. */
  async navigate() {
    const asked = location.hash;
    const address = asked || (await home(this.starts, this.store));
    try {
      const work = this.drafts.get(address) ?? (await resolve(address, this.starts, this.store));
      if (location.hash === asked) this.open(work, work.id ? `#work=${work.id}` : address);
    } catch (error) {
      history.replaceState(null, "", this.address || location.pathname);
      if (!this.address) await (asked ? this.navigate() : this.open(blank(), "#new"));
      complain(explain(error), "address");
    }
  }

  async take(files: File[]) {
    const { work } = this;
    retract("files");
    button("add").ariaBusy = "true";
    const { scripts, assets, works, faults } = await readFiles(files, work.assets);
    for (const restored of works) this.store.save(Object.assign(restored, { id: newId(), changed: Date.now() }));
    if (scripts[0]) {
      const [name, source] = [scripts[0].name.replace(/\.[^.]*$/, "").slice(0, maxName), joined(scripts)];
      // The script's images may have been dropped before it.
      const all = merged(namedBy(source, work.assets), assets);
      this.adopt(draft({ name, source, assets: sizeOf(all) <= maxAssets ? all : assets }));
    } else if (assets[0]) await this.addAssets(work, assets);
    else if (works[0]) this.adopt(works[0]);
    if (works[1]) tell(`Added ${counted(works.length, "effect")}. They are under Browse.`);
    if (faults.length) complain(faults.join("\n"), "files");
    button("add").ariaBusy = "false";
  }

  /** Deletes a work, and calls onChange after that and after an undo. */
  async remove(id: string, onChange: () => void) {
    try {
      const work = await this.latest(id);
      if (!work) return onChange();
      if (work === this.work) this.show(blank(), "#new");
      await this.store.remove(work);
      const run = () => {
        this.store.save(work);
        onChange();
      };
      tell(`Deleted “${work.name}”.`, { action: { label: "Undo", run } });
      onChange();
    } catch (error) {
      complain(`It wasn't deleted: ${explain(error)}`, "work");
    }
  }

  /** Keeps a small picture of the open work, for the library. */
  photograph() {
    const picture = this.stage.thumbnail();
    if (picture) this.keep({ picture });
  }

  /** Returns the copy of a saved work that changes must go to. That is the open one, even if it was opened during the wait. */
  private async latest(id: string) {
    const stored = id === this.work.id ? this.work : await this.store.get(id);
    return id === this.work.id ? this.work : stored;
  }

  private adopt(work: Work) {
    history.pushState(null, "");
    this.open(work, work.id ? `#work=${work.id}` : "#new");
    this.change({});
  }

  private open(work: Work, address: string) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.show(work, address);
  }

  private show(work: Work, address: string) {
    this.work = work;
    if (!work.id && address !== "#new") this.drafts.set(address, work);
    retract("address", "edit", "files", "work");
    this.stage.open(work, work);
    this.editor.open(work);
    this.label(address);
    input("name").value = work.name;
    this.showAssets();
    this.status.show();
    showLesson(this.starts, work, (source) => this.editor.replace(source));
    performance.mark("opened");
  }

  private label(address: string) {
    this.address = address;
    history.replaceState(null, "", address);
    document.title = `${this.work.name} · anime playground`;
  }

  private async addAssets(work: Work, added: readonly Asset[]) {
    const replaced = work.assets.filter(({ name }) => assetNamed(added, name));
    const [first] = [...added.filter(({ name }) => /\.json$/i.test(name)), ...added];
    if (!first || !(await this.changeAssets(work, (assets) => merged(assets, added)))) return;
    if (replaced.length) this.offerBack(work, "Replaced", replaced);
    else tell(`Added. A script uses it with ${fieldFor(first)}`);
  }

  private offerBack(work: Work, verb: string, lost: Asset[]) {
    const run = () => void this.changeAssets(work, (assets) => merged(assets, lost));
    tell(`${verb} ${lost.map(({ name }) => name).join(", ")}.`, { action: { label: "Undo", run } });
  }

  /** Changes the files of a work, which may have been left or opened anew since. Returns whether it did. */
  private async changeAssets(earlier: Work, change: (assets: readonly Asset[]) => Asset[]) {
    const work = (earlier.id && (await this.latest(earlier.id).catch(() => undefined))) || earlier;
    const assets = change(work.assets);
    if (sizeOf(assets) > maxAssets) complain(`Nothing was added: ${tooMuch}.`, "files");
    else if (work === this.work) this.edit({ assets });
    else this.change({ assets }, work);
    return work.assets === assets;
  }

  private showAssets() {
    const { work } = this;
    const remove = (asset: Asset) => {
      this.edit({ assets: work.assets.filter((other) => other !== asset) });
      this.offerBack(work, "Removed", [asset]);
    };
    showAssets(work.assets, (text) => this.editor.insert(text), remove);
  }

  private edit(fields: Partial<Pick<Work, "source" | "assets">>, replaced = false) {
    retract("edit");
    this.change(fields);
    this.stage.edit(this.work, replaced);
    if (!fields.assets) return;
    this.editor.setAssets(fields.assets);
    this.showAssets();
  }

  /** Applies a change that the user made. The first such change turns a draft into a saved work. */
  private change(fields: Partial<Work>, work = this.work) {
    const wasDraft = !work.id;
    Object.assign(work, fields, { id: work.id || newId(), changed: Date.now() });
    for (const [address, each] of this.drafts) if (each === work) this.drafts.delete(address);
    if (work === this.work && (wasDraft || fields.name)) this.label(`#work=${work.id}`);
    this.store.save(work);
    this.status.saving();
  }

  /** Applies a change that is too small to turn a draft into a saved work. */
  private keep(fields: Partial<Work>) {
    Object.assign(this.work, fields);
    if (!this.work.id) return;
    this.store.save(this.work);
    this.status.show();
  }
}
