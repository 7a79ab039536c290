// An archive is a zip file with a folder for each work. The folder has the script, with its files beside it so that a game can
// load it, and the rest of the work in stage.playground.

import { strFromU8, strToU8, unzipSync, type Zippable, zipSync } from "fflate";
import type { Asset, Bytes } from "../engine/protocol";
import { respelled, sizeOf, tooMuch } from "./assets";
import { checkedScene, type Untrusted } from "./setup";
import { draft, fileName, maxAssets, maxName, maxSource, plainName, type Work } from "./work";

const stageFile = "stage.playground";
const maxUnzipped = 1024 * 1024 * 1024;

export function zipWorks(works: Work[]) {
  const files: Zippable = {};
  const taken = new Set<string>();
  for (const work of works) {
    const { name, setup, subject, lesson, assets } = work;
    let folder = plainName(work);
    for (let copy = 2; taken.has(folder.toLowerCase()); copy++) folder = `${plainName(work)}-${copy}`;
    taken.add(folder.toLowerCase());
    const text = (text: string) => strToU8(respelled(text, assets, "dropped"));
    for (const { name, data } of assets) files[`${folder}/${name}`] = /\.json$/i.test(name) ? text(strFromU8(data)) : [data, { level: 0 }];
    files[`${folder}/${fileName(work, "anime")}`] = text(work.source);
    files[`${folder}/${stageFile}`] = strToU8(JSON.stringify({ name, setup, subject, lesson }));
  }
  return zipSync(files) as Bytes;
}

function workOf(files: Asset[]): Work[] {
  const stage = files.find(({ name }) => name === stageFile);
  const script = files.find(({ name }) => /\.anime$/i.test(name));
  if (!stage || !script) return [];
  const [source, assets] = [strFromU8(script.data), files.filter((file) => file !== stage && file !== script)];
  if (source.length > maxSource) throw new RangeError(`${script.name} is too long`);
  if (sizeOf(assets) > maxAssets) throw new RangeError(tooMuch);
  const { name, lesson, ...scene }: Untrusted<Work> = JSON.parse(strFromU8(stage.data));
  return [
    draft({
      name: (typeof name === "string" && name.slice(0, maxName)) || "untitled",
      lesson: typeof lesson === "number" && Number.isInteger(lesson) && lesson > 0 ? lesson : 0,
      source,
      assets,
      ...checkedScene(scene),
    }),
  ];
}

export async function unzipWorks(zip: File) {
  const folders = new Map<string, Asset[]>();
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    size += originalSize;
    if (Math.max(size, zip.size) > maxUnzipped) throw new RangeError("it holds over 1 GiB");
    // Folders have entries of their own, and macOS adds hidden files.
    return !/(^|\/)(\.[^/]*)?$/.test(name);
  };
  try {
    for (const [path, data] of Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer()), { filter }))) {
      const folder = path.slice(0, path.lastIndexOf("/") + 1);
      folders.set(folder, [...(folders.get(folder) ?? []), { name: path.slice(folder.length), data: data as Bytes }]);
    }
    const works = [...folders.values()].flatMap(workOf);
    if (works.length) return works;
  } catch (error) {
    throw error instanceof RangeError ? error : new Error("it is damaged or cut short");
  }
  throw new Error("it wasn't saved by the playground. Unpack it, and drop the files that are in it");
}
