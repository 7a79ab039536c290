import type { ChangeSpec, EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Asset } from "../engine/protocol";
import { el } from "../ui/dom";
import { assetNamed, isImage } from "../work/assets";
import type { Builtin } from "../work/starts";
import { codeOf, openBracket } from "./brackets";
import { Chip } from "./chip";
import { Gesture } from "./gesture";
import { type Inset, toggleInset } from "./inset";
import type { Service } from "./service";

const builtinPrefix = /^builtin:/i;

/** These are the addresses of the open work's images. */
const addresses = new Map<Asset, string>();

function pictureOf(path: string, { assets, builtins }: Service) {
  const builtin = builtins.find(({ name }) => `builtin:${name}` === path.toLowerCase());
  if (builtin) return `textures/${builtin.name}.png`;
  const asset = assetNamed(assets, path);
  for (const [old, address] of addresses) {
    if (assets.includes(old)) continue;
    URL.revokeObjectURL(address);
    addresses.delete(old);
  }
  if (asset && !addresses.has(asset)) addresses.set(asset, URL.createObjectURL(new Blob([asset.data])));
  return asset && addresses.get(asset);
}

/** Returns the string that starts at a place, without its quotes. */
const pathAt = (state: EditorState, at: number) => /^"([^"]*)"/.exec(state.sliceDoc(at, state.doc.lineAt(at).to))?.[1];

/** Returns the code of the block that a place is in, with spaces in place of the blocks inside it. */
function blockAround(state: EditorState, at: number) {
  const code = codeOf(state.doc.toString());
  const from = openBracket(code.slice(0, at)) ?? 0;
  let [own, depth] = ["", 0];
  for (let i = from; i < code.length && (i === from || depth > 0); i++) {
    depth += Number(code[i] === "{") - Number(code[i] === "}");
    own += depth === 1 ? code[i] : " ";
  }
  return { from, own, isMask: /\bmask\s*$/i.test(code.slice(Math.max(from - 80, 0), from)) };
}

/** Returns the changes that name another image. A built-in one has a known grid, so the fields that describe that change with it. */
function retextured(state: EditorState, at: number, path: string, builtin: Builtin | undefined): ChangeSpec[] {
  const old = pathAt(state, at);
  if (old === undefined) return [];
  const changes: ChangeSpec[] = [{ from: at + 1, to: at + 1 + old.length, insert: path }];
  const { from, own, isMask } = blockAround(state, at);
  if (isMask || /\bsheet\b/i.test(own) || !(builtin || builtinPrefix.test(old))) return changes;
  for (const { 0: field, index } of own.matchAll(/\b(texdev|n_anime|rect)\s+\d+([ \t]*,[ \t]*\d+)*/gi)) {
    const [start, end] = [from + index, from + index + field.length];
    const line = state.doc.lineAt(start);
    const indent = /[ \t]*$/.exec(state.sliceDoc(line.from, start))?.[0].length ?? 0;
    changes.push(line.text.trim() === field ? { from: line.from - 1, to: line.to } : { from: start - indent, to: end });
  }
  if (!builtin || builtin.frames < 2) return changes;
  const { columns, rows, frames } = builtin;
  return [
    ...changes,
    { from: at + old.length + 2, insert: `  texdev ${columns},${rows}${frames < columns * rows ? `  n_anime ${frames}` : ""}` },
  ];
}

/** A texture list offers the work's own images and the built-in ones. */
class TextureList implements Inset {
  readonly title = "Textures";
  readonly dom = el("div", { className: "textures" });

  constructor(
    private readonly view: EditorView,
    private at: number,
    private readonly service: Service,
  ) {
    const { isMask } = blockAround(view.state, at);
    const builtins = service.builtins.filter(({ frames }) => !isMask || frames < 2);
    this.dom.append(
      ...service.assets.filter(isImage).map(({ name }) => this.choice(name, name)),
      ...builtins.map((builtin) => this.choice(builtin.name, `builtin:${builtin.name}`, builtin)),
    );
  }

  update(at: number) {
    this.at = at;
    const chosen = pathAt(this.view.state, at)?.toLowerCase();
    for (const button of this.dom.querySelectorAll("button")) button.ariaPressed = `${button.value.toLowerCase() === chosen}`;
  }

  focus() {
    (this.dom.querySelector<HTMLElement>('[aria-pressed="true"]') ?? this.dom.querySelector("button"))?.focus();
  }

  private choice(name: string, path: string, builtin?: Builtin) {
    const onclick = () => new Gesture(this.view).change(retextured(this.view.state, this.at, path, builtin));
    const image = el("img", { src: pictureOf(path, this.service), alt: "" });
    return el("button", { value: path, title: name, onclick }, image, el("span", {}, name));
  }
}

/** A thumbnail shows the image that a tex names. It opens a list of the others. */
export class Thumbnail extends Chip {
  protected readonly className = "thumbnail";
  protected readonly title = "Choose a texture";
  protected readonly picture: string;
  readonly reach: number;

  constructor(
    path: string,
    length: number,
    private readonly service: Service,
  ) {
    super();
    const address = pictureOf(path, service);
    this.picture = address ? `url("${address}") center / contain no-repeat #000` : "#000";
    this.reach = length;
  }

  open(view: EditorView, at: number) {
    toggleInset(view, at, () => new TextureList(view, at, this.service));
  }
}
