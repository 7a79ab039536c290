import { fetchFile } from "./fetch";
import { type Host, inWorker, onPage } from "./hosts";
import type { Answer, Bytes, Method, Project, Reply, Request, Result } from "./protocol";

/** This is the longest that the engine may go without answering, in milliseconds. */
const patience = 30_000;
/** Once a call's answer is no longer wanted, the call has this many milliseconds to finish before its worker is ended. */
const grace = 2_000;

type Program = "engine" | "tools";
const modules = new Map<Program, Promise<WebAssembly.Module>>();

/** Fetches a program the first time that it is needed, and again after a failure. */
function moduleOf(program: Program) {
  const known = modules.get(program);
  if (known) return known;
  // Not every file server knows wasm's media type.
  const typed = ({ body }: Response) => new Response(body, { headers: { "content-type": "application/wasm" } });
  const module = WebAssembly.compileStreaming(fetchFile(`${program}.wasm`).then(typed));
  modules.set(program, module);
  module.catch(() => modules.delete(program));
  return module;
}

/** This is set once a worker has been refused WebGL 2. */
let drawsOnPage = false;

export const noProject: Project = { source: "", assets: [] };

/** The worker has stopped, and its state is lost. The next call starts another worker. */
export class Stopped extends Error {}
/** The web page itself ended the worker. */
export class Cancelled extends Error {}

interface Running {
  resolve(answer: Answer): void;
  reject(error: Error): void;
}

/** An engine is a Go program in a worker. It answers one call at a time, in order. */
export class Engine {
  private host: Host | undefined;
  private sent: Partial<Project> = {};
  private queue: Promise<unknown> = Promise.resolve();
  private running: Running | undefined;
  private watchdog = 0;
  private deadline = 0;
  private cancellations = 0;

  /** An engine that draws is given newCanvas. It calls that each time it starts, since a canvas can't be taken back from a worker. */
  constructor(
    private readonly program: Program = "engine",
    private readonly newCanvas?: () => HTMLCanvasElement,
  ) {}

  /** Starts the worker ahead of the first call. */
  start() {
    const startHost = this.newCanvas && drawsOnPage ? onPage : inWorker;
    this.host ??= startHost(moduleOf(this.program), this.newCanvas?.(), (reply) => this.receive(reply));
    return this.host;
  }

  async ask<M extends Method>(project: Project, method: M, request: Request<M>) {
    return (await this.call(project, method, request)).result;
  }

  async call<M extends Method>(project: Project, method: M, request: Request<M>, file?: Bytes) {
    const { cancellations } = this;
    const turn = this.queue.then(async () => {
      await moduleOf(this.program).catch((error) => {
        this.end(new Cancelled());
        throw new Stopped(`it could not be loaded (${error})`);
      });
      if (cancellations !== this.cancellations) throw new Cancelled();
      return this.send(project, method, JSON.stringify(request), file);
    });
    this.queue = turn.catch(() => {});
    const { json, files } = await turn;
    return { result: JSON.parse(json) as Result<M>, files };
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
    this.host?.end();
    this.host = undefined;
    this.sent = {};
    this.finish()?.reject(reason);
  }

  private send({ source, assets }: Project, method: Method, json: string, file: Bytes | undefined) {
    return new Promise<Answer>((resolve, reject) => {
      this.running = { resolve, reject };
      this.start().post({
        method,
        json,
        file,
        source: source === this.sent.source ? undefined : source,
        assets: assets === this.sent.assets ? undefined : assets,
      });
      this.sent = { source, assets };
      this.wait();
    });
  }

  private receive(reply: Reply) {
    if ("crash" in reply) this.end(new Stopped(reply.crash));
    else if ("json" in reply) this.finish()?.resolve(reply);
    else if ("alive" in reply) this.wait();
    else if (!reply.refusal.includes("WebGL 2")) this.finish()?.reject(new Error(reply.refusal));
    else if (drawsOnPage) {
      const rest = "You can still edit, check and share the script, and export it for a game";
      this.finish()?.reject(new Error(`nothing can be drawn, as ${reply.refusal}. ${rest}`));
    } else {
      drawsOnPage = true;
      this.end(new Cancelled());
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
