// This file starts a Go program and passes calls to it, in a worker or on the web page's own thread.

import "wasm_exec";
import type { Answer, Call, Reply } from "./protocol";

type Parsed = { subject?: string | object | null } | null;
type Canvas = OffscreenCanvas | HTMLCanvasElement;

declare global {
  /** A program sets this as it starts: see internal/answer. It returns nothing if the program has panicked. */
  var answer: (call: Call & { canvas?: Canvas; keepAlive(): void }, request: Parsed) => Answer | { refusal: string } | undefined;
}

export interface Running {
  answer: typeof answer;
  canvas?: Canvas;
}

let printed = "";
globalThis.fs.writeSync = (_, data) => {
  printed += new TextDecoder().decode(data);
  return data.length;
};

export async function start(module: WebAssembly.Module) {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  return answer;
}

/** Parses a request, and the subject within it, which the web page keeps as text. */
function parse(json: string) {
  const request: Parsed = JSON.parse(json);
  if (typeof request?.subject !== "string") return request;
  try {
    return { ...request, subject: (JSON.parse(request.subject) as object) || null };
  } catch {
    // The subject is empty until the effect has been framed.
    return { ...request, subject: null };
  }
}

export function run({ answer, canvas }: Running, call: Call, send: (reply: Reply) => void) {
  const reply = answer({ ...call, canvas, keepAlive: () => send({ alive: true }) }, parse(call.json));
  if (!reply) throw new Error(printed);
  send(reply);
}

export function crashOf(error: unknown): Reply {
  console.warn(error);
  if (/out of memory|cannot allocate/i.test(`${error}`)) return { crash: "it ran out of memory" };
  if (/stack (size|overflow)|too much recursion/i.test(`${error}`)) return { crash: "it ran out of stack" };
  return { crash: `it failed (${`${error}`.split("\n")[0]})` };
}
