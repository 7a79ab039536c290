// Runs a Go program off the page's thread, so that whatever a script does, the page can end it.

import type { Reply, ToWorker } from "./protocol";
import { crashOf, run, start } from "./runtime";

declare global {
  var canvas: OffscreenCanvas | undefined;
}

const send = (reply: Reply) => postMessage(reply);

let loaded: (module: WebAssembly.Module) => void;
const started = new Promise<WebAssembly.Module>((resolve) => {
  loaded = resolve;
}).then(start);

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) loaded(data.module);
  else if ("canvas" in data) globalThis.canvas = data.canvas;
  else started.then(() => run(globalThis, data, send)).catch((error) => send(crashOf(error)));
});
