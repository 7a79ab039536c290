// The engine is slow to load, so it is started before the editor's code is even read.

import { Engine } from "./engine/engine";

const engine = new Engine("engine", () => {
  const canvas = Object.assign(document.createElement("canvas"), { id: "canvas" });
  document.getElementById("view")?.replaceChildren(canvas);
  return canvas;
});
engine.start();
await (await import("./page")).startPage(engine);
