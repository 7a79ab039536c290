import { Editor } from "./editor/editor";
import { type Engine, explain } from "./engine/engine";
import type { Asset, Scene } from "./engine/protocol";
import { Stage } from "./stage/stage";
import { box, button, el, input } from "./ui/dom";
import { fieldFor, showAssets } from "./ui/drops";
import { showLesson } from "./ui/library";
import { complain, tell } from "./ui/toast";
import { home, resolve } from "./work/address";
import { joined, merged, readFiles, sizeOf, tooMuch } from "./work/files";
import { blank, type Starts } from "./work/starts";
import { WorkStore } from "./work/store";
import { draft, maxAssets, maxName, newId, type Work } from "./work/work";

/** The app holds the open work, and keeps the editor, the stage, the URL and the stored works in step with it. */
export class App {
  work = blank();
  readonly store = new WorkStore();
  readonly stage: Stage;
  private readonly editor: Editor;
  /** This is the URL fragment that names the open work. */
  private address = "";
  private storageFault = "";

  constructor(
    private readonly starts: Starts,
    engine: Engine,
  ) {
    this.stage = new Stage(engine, (scene) => this.keep(scene));
    this.editor = new Editor((source) => this.edit({ source }), this.stage.started);
    input("name").oninput = () => this.change({ name: input("name").value.trim() || "untitled" });
    this.store.onSaved = (fault) => this.saved(fault);
    this.store.onForked = (work) => {
      complain(`Another tab has changed this effect, so yours is now saved as “${work.name}”.`);
      if (work !== this.work) return;
      this.label(`#work=${work.id}`);
      input("name").value = work.name;
    };
    addEventListener("hashchange", () => void this.navigate());
    addEventListener("beforeunload", (event) => {
      if (!this.store.allSaved) event.preventDefault();
    });
  }

  /** Opens the work that the URL names. If that fails, the work that is open stays open. */
  async navigate() {
    const asked = location.hash;
    const address = asked || (await home(this.starts, this.store));
    try {
      const work = await resolve(address, this.starts, this.store);
      if (location.hash === asked) this.open(work, address);
    } catch (error) {
      complain(explain(error));
      history.replaceState(null, "", this.address || location.pathname);
      if (!this.address) await (asked ? this.navigate() : this.open(blank(), "#new"));
    }
  }

  async take(files: File[]) {
    const { work } = this;
    button("add").ariaBusy = "true";
    const { scripts, assets, faults } = await readFiles(files);
    button("add").ariaBusy = "false";
    if (faults.length) complain(faults.join("\n"));
    if (scripts[0]) {
      history.pushState(null, "");
      this.open(draft({ name: scripts[0].name.replace(/\.[^.]*$/, "").slice(0, maxName), source: joined(scripts), assets }), "#new");
      this.change({});
    } else if (assets[0] && work !== this.work) complain("The files weren't added, since another effect was opened meanwhile.");
    else if (assets[0] && this.add(assets)) tell(`Added. A script uses it with ${fieldFor(assets[0])}`);
  }

  async remove(id: string) {
    try {
      const work = id === this.work.id ? this.work : await this.store.get(id);
      if (!work) return;
      if (work === this.work) this.open(blank(), "#new");
      await this.store.remove(work);
      tell(`Deleted “${work.name}”.`, { label: "Undo", run: () => this.store.save(work) });
    } catch (error) {
      complain(`It wasn't deleted: ${explain(error)}`);
    }
  }

  /** Keeps a small picture of the open work, for the library. */
  photograph() {
    const { canvas } = this.stage;
    if (box("stage").dataset.state !== "showing") return;
    const small = el("canvas", { width: 198, height: 198 });
    const side = Math.min(canvas.width, canvas.height);
    small.getContext("2d")?.drawImage(canvas, (canvas.width - side) / 2, (canvas.height - side) / 2, side, side, 0, 0, 198, 198);
    this.keep({ picture: small.toDataURL("image/jpeg", 0.8) });
  }

  private open(work: Work, address: string) {
    this.work = work;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.stage.open(work, work);
    this.editor.open(work);
    this.label(address);
    input("name").value = work.name;
    this.showAssets();
    this.saved(this.storageFault);
    showLesson(this.starts, work.lesson);
    performance.mark("opened");
  }

  private label(address: string) {
    this.address = address;
    history.replaceState(null, "", address);
    document.title = `${this.work.name} · anime playground`;
  }

  private add(added: Asset[]) {
    const assets = merged(this.work.assets, added);
    if (sizeOf(assets) <= maxAssets) this.edit({ assets });
    else complain(`Nothing was added: ${tooMuch}.`);
    return this.work.assets === assets;
  }

  private showAssets() {
    const { work } = this;
    const remove = (asset: Asset) => {
      const run = () => (work === this.work ? this.add([asset]) : complain(`Open “${work.name}” again, and add the file to it.`));
      this.edit({ assets: work.assets.filter((other) => other !== asset) });
      tell(`Removed ${asset.name}.`, { label: "Undo", run });
    };
    showAssets(work.assets, (text) => this.editor.insert(text), remove);
  }

  private edit(fields: Partial<Pick<Work, "source" | "assets">>) {
    this.change(fields);
    this.stage.edit(this.work);
    if (!fields.assets) return;
    this.editor.setAssets(fields.assets);
    this.showAssets();
  }

  /** Applies a change that the user made. The first such change turns a draft into a saved work. */
  private change(fields: Partial<Work>) {
    const wasDraft = !this.work.id;
    Object.assign(this.work, fields, { id: this.work.id || newId(), changed: Date.now() });
    if (wasDraft || fields.name) this.label(`#work=${this.work.id}`);
    if (!this.storageFault) Object.assign(box("saved"), { textContent: "Saving…", className: "" });
    this.store.save(this.work);
  }

  /** Applies a change that is too small to turn a draft into a saved work. */
  private keep(fields: Scene | Pick<Work, "picture">) {
    Object.assign(this.work, fields);
    if (this.work.id) this.store.save(this.work);
  }

  private saved(fault: string) {
    if (fault && !this.storageFault) {
      complain(
        `${fault}, so your latest changes aren't saved. They stay here while this tab is open: export them, or delete effects that you don't need.`,
      );
    }
    this.storageFault = fault;
    const textContent = fault ? "Not saved" : this.work.id ? "Saved" : "Edits go to your own copy";
    Object.assign(box("saved"), { textContent, className: fault ? "fault" : "" });
  }
}
