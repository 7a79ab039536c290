import type { Asset } from "../engine/protocol";
import { maxAssets } from "./work";

export const tooMuch = `the files of one effect may take ${maxAssets / 1024 / 1024} MiB at most`;
export const sizeOf = (assets: readonly Asset[]) => assets.reduce((sum, asset) => sum + asset.data.length, 0);

/** A path matches a file by its last part, ignoring letter case, as it does in the engine. */
const keyOf = (path: string) =>
  path
    .normalize("NFKC")
    .replace(/.*[/\\]/, "")
    .toLowerCase();
export const assetNamed = (assets: readonly Asset[], path: string) => assets.find(({ name }) => keyOf(name) === keyOf(path));

export const isImage = ({ name }: Asset) => /\.(png|jpe?g|gif|bmp|webp)$/i.test(name);
export const fieldFor = ({ name }: Asset) => `${/\.obj$/i.test(name) ? "mesh" : /\.json$/i.test(name) ? "sheet" : "tex"} "${name}"`;

/** Adds assets, in place of any of the same names. */
export const merged = (assets: readonly Asset[], added: readonly Asset[]) => [
  ...assets.filter((old) => !assetNamed(added, old.name)),
  ...added,
];

const strings = /"([^"\n]*)"/g;

/** Returns the assets that a script names, and the images that its packed sheets name. */
export function namedBy(text: string, assets: readonly Asset[]): Asset[] {
  const find = (text: string) => {
    const keys = new Set([...text.matchAll(strings)].map(([, path = ""]) => keyOf(path)));
    return assets.filter(({ name }) => keys.has(keyOf(name)));
  };
  const named = find(text);
  const sheets = named.filter(({ name }) => /\.json$/i.test(name));
  return [...new Set([...named, ...sheets.flatMap(({ data }) => find(new TextDecoder().decode(data)))])];
}

/**
 * Spells each file's name in a text as the file itself is spelled, since a game's file system may tell letter cases apart.
 * A path keeps its folders, unless the files are to lie beside the script.
 */
export function respelled(text: string, assets: readonly Asset[], folders: "kept" | "dropped") {
  return text.replace(strings, (whole, path: string) => {
    const asset = assetNamed(assets, path);
    return asset ? `"${folders === "kept" ? path.replace(/[^/\\]*$/, "") : ""}${asset.name}"` : whole;
  });
}
