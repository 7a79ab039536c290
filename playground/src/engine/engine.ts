import type { Answer, Bytes, FromWorker, Method, Progress, Project, Request, Result, ToWorker } from "./protocol";

/** This is the longest that the engine may go without answering, in milliseconds. */
const patience = 30_000;
/** Once a call's answer is no longer wanted, the call has this many milliseconds to finish before its worker is ended. */
const grace = 2_000;

const module = fetch("engine.wasm").then((response) => {
  if (!response.ok) throw new Error(`engine.wasm: ${response.status} ${response.statusText}`);
  // Not every file server knows wasm's media type.
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "content-type": "application/wasm" } }));
});

/** The worker has stopped, and its state is lost. The next call starts another worker. */
export class Stopped extends Error {}
/** The web page itself ended the worker. */
export class Cancelled extends Error {}

interface Extras {
  file?: Bytes;
  onProgress?: (progress: Progress) => void;
}

interface Running extends Extras {
  resolve(answer: Answer): void;
  reject(error: Error): void;
}

/** An engine is the Go program in a worker. It answers one call at a time, in order. */
export class Engine {
  private worker: Worker | undefined;
  private sent: Partial<Project> = {};
  private queue: Promise<unknown> = Promise.resolve();
  private running: Running | undefined;
  private watchdog = 0;
  private deadline = 0;
  private cancellations = 0;

  /** Starts the worker ahead of the first call. */
  start() {
    if (this.worker) return this.worker;
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    worker.onerror = () => this.end(new Stopped("it could not start"));
    module.then(
      (module) => worker.postMessage({ module } satisfies ToWorker),
      () => {}, // Each call reports the failure, so it is ignored here.
    );
    this.worker = worker;
    return worker;
  }

  async ask<M extends Method>(project: Project, method: M, request: Request<M>) {
    return (await this.call(project, method, request)).result;
  }

  async call<M extends Method>(project: Project, method: M, request: Request<M>, extras: Extras = {}) {
    const { cancellations } = this;
    const turn = this.queue.then(async () => {
      await module.catch((error) => {
        throw new Stopped(`it could not be loaded (${error})`);
      });
      if (cancellations !== this.cancellations) throw new Cancelled();
      return this.send(project, method, JSON.stringify(request), extras);
    });
    this.queue = turn.catch(() => {});
    const { json, files, picture } = await turn;
    return { result: JSON.parse(json) as Result<M>, files, picture };
  }

  /** Says that the running call's answer is no longer worth a long wait. */
  overtake() {
    if (this.running && performance.now() + grace < this.deadline) this.allow(grace, new Cancelled());
  }

  /** Ends the worker, with the calls that are running or waiting. */
  cancel() {
    this.cancellations++;
    this.end(new Cancelled());
  }

  private end(reason: Error) {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.sent = {};
    this.finish()?.reject(reason);
  }

  private send({ source, assets }: Project, method: Method, json: string, extras: Extras) {
    return new Promise<Answer>((resolve, reject) => {
      this.running = { ...extras, resolve, reject };
      this.start().postMessage({
        method,
        json,
        file: extras.file,
        source: source === this.sent.source ? undefined : source,
        assets: assets === this.sent.assets ? undefined : assets,
      } satisfies ToWorker);
      this.sent = { source, assets };
      this.wait();
    });
  }

  private receive(message: FromWorker) {
    if ("crash" in message) this.end(new Stopped(message.crash));
    else if ("refusal" in message) this.finish()?.reject(new Error(message.refusal));
    else if ("json" in message) this.finish()?.resolve(message);
    else {
      this.running?.onProgress?.(message);
      this.wait();
    }
  }

  private wait() {
    this.allow(patience, new Stopped(`it took over ${patience / 1000} seconds`));
  }

  private allow(milliseconds: number, reason: Error) {
    clearTimeout(this.watchdog);
    this.deadline = performance.now() + milliseconds;
    this.watchdog = window.setTimeout(() => this.end(reason), milliseconds);
  }

  private finish() {
    const running = this.running;
    clearTimeout(this.watchdog);
    this.running = undefined;
    return running;
  }
}

/** Says what went wrong, as a sentence. */
export function explain(error: unknown) {
  if (error instanceof Stopped) return `The engine was stopped: ${error.message}. Your work is safe.`;
  const text = error instanceof Error ? error.message : `${error}`;
  return /[.?]$/.test(text) ? text : `${text}.`;
}

/** Returns the same sentence as explain, with a capital letter to start a message. */
export const announce = (error: unknown) => explain(error).replace(/^[a-z]/, (letter) => letter.toUpperCase());
