// This file reads the files that the user drops on the web page.

import { Engine, explain, noProject } from "../engine/engine";
import type { Asset, Bytes } from "../engine/protocol";
import { merged, sizeOf, tooMuch } from "./assets";
import { maxAssets, maxSource, type Work } from "./work";

export interface Dropped {
  scripts: { name: string; source: string }[];
  assets: readonly Asset[];
  /** These come from an archive of the user's work. */
  works: Work[];
  /** These say what wasn't opened, and what was opened with some loss. */
  faults: string[];
}

export const loadArchive = () => import("./archive.js");

const tooLong = `a script may have ${maxSource / 1024} KiB of text at most`;

/** Scripts that are loaded together share one name space, so joining them into one text doesn't change their meaning. */
export const joined = (scripts: Dropped["scripts"]) => scripts.map((script) => script.source).join("\n\n");

/** A script's comments may be in any encoding. Shift-JIS is that of the classic scripts, and every file is valid Windows-1252. */
function decoded(data: Bytes) {
  for (const encoding of ["UTF-8", "Shift-JIS"]) {
    try {
      return { encoding, text: new TextDecoder(encoding, { fatal: true }).decode(data) };
    } catch {}
  }
  return { encoding: "Windows-1252", text: new TextDecoder("Windows-1252").decode(data) };
}

/** Aseprite's and TexturePacker's files have frames at their top. Any other JSON file is taken for one of pixi's effects. */
async function isForeignEffect(file: File) {
  if (!/\.json$/i.test(file.name)) return /\.(plist|pex|p)$/i.test(file.name);
  const top: { frames?: unknown } | null =
    file.size > maxAssets
      ? null
      : await file
          .text()
          .then(JSON.parse)
          .catch(() => null);
  return !top?.frames;
}

/** A reader has the engine read and check files. It uses workers of its own, so that a large image delays nothing else. */
class Reader {
  readonly dropped: Dropped = { scripts: [], assets: [], works: [], faults: [] };
  private readonly engine = new Engine();
  private readonly tools = new Engine("tools");

  /** An imported effect finds its images among those that are dropped with it, or else among these. */
  constructor(private readonly present: readonly Asset[]) {}

  async read(file: File, foreign: boolean) {
    try {
      if (/\.zip$/i.test(file.name)) return void this.dropped.works.push(...(await (await loadArchive()).unzipWorks(file)));
      if (sizeOf(this.dropped.assets) + file.size > maxAssets) throw new Error(tooMuch);
      // UTF-8 takes up to three bytes for a character.
      if (/\.anime$/i.test(file.name) && file.size > 3 * maxSource) throw new Error(tooLong);
      const data = await file.arrayBuffer().catch(() => {
        throw new Error("it can't be read. If it is a folder, drop the files that are in it");
      });
      await (foreign ? this.convert(file.name, new Uint8Array(data)) : this.unpack(file.name, new Uint8Array(data)));
    } catch (error) {
      this.dropped.faults.push(`${file.name} wasn't opened: ${explain(error)}`);
    }
  }

  close() {
    this.engine.cancel();
    this.tools.cancel();
  }

  private async unpack(name: string, data: Bytes) {
    const { result, files } = await this.engine.call(noProject, "unpack", { name }, data);
    const source = result.hasSource && files.pop();
    if (source) {
      const { text, encoding } = decoded(source);
      this.addScript(name, text);
      if (encoding !== "UTF-8") this.dropped.faults.push(`${name} isn't in UTF-8, so it was read as ${encoding}. Check its comments.`);
    }
    this.addAssets(result.assets, files);
  }

  private async convert(name: string, data: Bytes) {
    const project = { source: "", assets: merged(this.present, this.dropped.assets) };
    const { result, files } = await this.tools.call(
      project,
      "importEffect",
      { name, dropped: this.dropped.assets.map(({ name }) => name) },
      data,
    );
    this.addScript(name, result.source);
    this.addAssets(result.assets, files);
    this.dropped.faults.push(...(result.warnings ?? []).map((warning) => `${name} was imported, with a warning: ${warning}`));
  }

  private addScript(name: string, source: string) {
    if (joined([...this.dropped.scripts, { name, source }]).length > maxSource) throw new Error(tooLong);
    this.dropped.scripts.push({ name, source });
  }

  private addAssets(names: string[], files: Bytes[]) {
    const added = files.map((data, i) => ({ name: names[i] ?? "", data }));
    this.dropped.assets = merged(this.dropped.assets, added);
  }
}

export async function readFiles(files: File[], present: readonly Asset[]) {
  const reader = new Reader(present);
  const foreign = [];
  for (const file of files) {
    if (await isForeignEffect(file)) foreign.push(file);
    else await reader.read(file, false);
  }
  for (const file of foreign) await reader.read(file, true);
  reader.close();
  return reader.dropped;
}
