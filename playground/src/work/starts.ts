import type { Backdrop } from "../engine/protocol";
import { defaultSetup } from "./setup";
import { draft } from "./work";

export interface Span {
  text: string;
  style: "plain" | "code" | "strong";
}

/** A start is one of the gallery's effects, or one of the tutorial's steps. site/ writes them. */
export interface Start {
  name: string;
  title: string;
  source: string;
  subject: string;
  backdrop: Backdrop;
  picture: string;
  paragraphs: Span[][];
}

export interface Starts {
  gallery: Start[];
  tutorial: Start[];
}

export async function loadStarts() {
  const response = await fetch("starts.json");
  if (!response.ok) throw new Error(`starts.json: ${response.status} ${response.statusText}`);
  return (await response.json()) as Starts;
}

export function draftOf({ name, source, subject, backdrop }: Start, lesson = 0) {
  return draft({ name, source, subject, lesson, setup: { ...defaultSetup, backdrop } });
}

export const blank = () =>
  draft({
    name: "untitled",
    source: `anime burst {
    script  { (L @mote,3 W1) }
}

anime mote {
    tex     "builtin:glow"
    size    0.12
    amb     add
    glow    2
    script  { P0,0.6,0 B0.01..0.02 C90,170,255 (50 D0.98 ~<V0,-128 W1) }
}
`,
  });
