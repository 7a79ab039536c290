import { fetchJSON } from "../engine/fetch";
import type { Backdrop } from "../engine/protocol";
import { defaultSetup } from "./setup";
import { draft } from "./work";

export interface Span {
  text: string;
  style: "plain" | "code" | "strong" | "em";
}

/** A start is one of the gallery's effects, or one of the tutorial's steps. site/ writes them. */
export interface Start {
  name: string;
  title: string;
  source: string;
  subject: string;
  backdrop: Backdrop;
  deep: boolean;
  picture: string;
  paragraphs: Span[][];
}

/** A built-in texture has a thumbnail in textures/. */
export interface Builtin {
  name: string;
  columns: number;
  rows: number;
  frames: number;
}

export interface Starts {
  textures: Builtin[];
  gallery: Start[];
  tutorial: Start[];
}

export const loadStarts = () => fetchJSON<Starts>("starts.json");

export function draftOf({ name, source, subject, backdrop, deep }: Start, lesson = 0) {
  return draft({ name, source, subject, lesson, setup: { ...defaultSetup, backdrop, deep } });
}

export const blank = () =>
  draft({
    name: "untitled",
    source: `curve pop { 0:0  0.15:1  1:0.3 }
gradient fading { 0:"#ffffff"  0.3:"#5aaaff"  1:"#2040ff00" }

anime burst {
    script  { forever { emit mote, 180/s } }
}

anime mote {
    tex     "builtin:glow"
    size    0.16
    amb     add
    glow    3
    script {
        place 0,0.6,0  throw 0.6..1.2/s
        over 0.9s { drag 0.3/s  scale along pop  color along fading }
    }
}
`,
  });
