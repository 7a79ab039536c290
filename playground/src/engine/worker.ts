// Runs the Go program off the page's thread, so that whatever a script does, the page can end it.

import type { Answer, Bytes, Call, FromWorker, ToWorker } from "./protocol";

type Parsed = { subject?: string | object | null } | null;

declare global {
  // From Go's wasm_exec.js, which the build puts in front of this.
  class Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
  var fs: { writeSync(fd: number, data: Bytes): number };
  // Shared with wasm/main.go.
  var canvas: OffscreenCanvas;
  var progress: (done: number, total: number) => void;
  var answer: (call: Call, request: Parsed) => (Answer & { drawn: boolean }) | { refusal: string } | undefined;
}

const send = (message: FromWorker, transfer: Transferable[] = []) => postMessage(message, { transfer });

let printed = "";
globalThis.fs.writeSync = (_, data) => {
  printed += new TextDecoder().decode(data);
  return data.length;
};
globalThis.canvas = new OffscreenCanvas(1, 1);
globalThis.progress = (done, total) => send({ done, total });

async function start(module: WebAssembly.Module) {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
}

function takePicture() {
  // Reading a pixel waits for the GPU, so that frames can't queue up and the page can time them.
  const gl = canvas.getContext("webgl2");
  gl?.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return gl?.isContextLost() ? undefined : canvas.transferToImageBitmap();
}

/** Parses a request, and the subject within it, which the web page keeps as text. */
function parse(json: string) {
  const request: Parsed = JSON.parse(json);
  if (typeof request?.subject !== "string") return request;
  try {
    return { ...request, subject: JSON.parse(request.subject) as object };
  } catch {
    // The subject is empty until the effect has been framed.
    return { ...request, subject: null };
  }
}

function run(call: Call) {
  const reply = answer(call, parse(call.json));
  if (!reply) throw new Error(printed);
  if ("refusal" in reply) return send(reply);
  const picture = reply.drawn ? takePicture() : undefined;
  send({ json: reply.json, files: reply.files, picture }, picture ? [picture] : []);
}

function cause(error: unknown) {
  console.warn(error);
  if (/out of memory|cannot allocate/i.test(`${error}`)) return "it ran out of memory";
  if (/stack (size|overflow)|too much recursion/i.test(`${error}`)) return "it ran out of stack";
  return `it failed (${`${error}`.split("\n")[0]})`;
}

let loaded: (module: WebAssembly.Module) => void;
const started = new Promise<WebAssembly.Module>((resolve) => {
  loaded = resolve;
}).then(start);

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) loaded(data.module);
  else if ("method" in data) started.then(() => run(data)).catch((error) => send({ crash: cause(error) }));
});
