import { Engine, explain } from "../engine/engine";
import type { Asset } from "../engine/protocol";
import { maxAssets, maxSource } from "./work";

export interface Dropped {
  scripts: { name: string; source: string }[];
  assets: Asset[];
  faults: string[];
}

const tooLong = `a script may have ${maxSource / 1024} KiB of text at most`;
export const tooMuch = `the files of one effect may take ${maxAssets / 1024 / 1024} MiB at most`;
export const sizeOf = (assets: readonly Asset[]) => assets.reduce((sum, asset) => sum + asset.data.length, 0);

/** Has the engine read and check each file. It uses a worker of its own, so that a large image delays nothing else. */
export async function readFiles(files: File[]) {
  const engine = new Engine();
  const dropped: Dropped = { scripts: [], assets: [], faults: [] };
  for (const file of files) {
    try {
      if (sizeOf(dropped.assets) + file.size > maxAssets) throw new Error(tooMuch);
      // UTF-8 takes up to three bytes for a character.
      if (/\.anime$/i.test(file.name) && file.size > 3 * maxSource) throw new Error(tooLong);
      const data = await file.arrayBuffer().catch(() => {
        throw new Error("it can't be read. If it is a folder, drop the files that are in it");
      });
      const answer = await engine.call({ source: "", assets: [] }, "unpack", { name: file.name }, { file: new Uint8Array(data) });
      const { source, assets } = answer.result;
      if (source !== null) {
        if (joined([...dropped.scripts, { name: file.name, source }]).length > maxSource) throw new Error(tooLong);
        dropped.scripts.push({ name: file.name, source });
      }
      dropped.assets = merged(
        dropped.assets,
        answer.files.map((data, i) => ({ name: assets[i] ?? "", data })),
      );
    } catch (error) {
      dropped.faults.push(`${file.name} wasn't opened: ${explain(error)}`);
    }
  }
  engine.cancel();
  return dropped;
}

/** Scripts that are loaded together share one name space, so joining them into one text doesn't change their meaning. */
export const joined = (scripts: Dropped["scripts"]) => scripts.map((script) => script.source).join("\n\n");

/** Adds assets, in place of any of the same names. */
export function merged(assets: readonly Asset[], added: Asset[]) {
  return [...assets.filter((old) => !added.some(({ name }) => name.toLowerCase() === old.name.toLowerCase())), ...added];
}

export function download(name: string, contents: BlobPart) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
