import type { Call, Reply, ToWorker } from "./protocol";

/** A host is a place where a Go program runs. */
export interface Host {
  post(call: Call): void;
  end(): void;
}

type StartHost = (module: Promise<WebAssembly.Module>, canvas: HTMLCanvasElement | undefined, receive: (reply: Reply) => void) => Host;

/** A worker draws straight onto the canvas, so that no picture is copied. */
export const inWorker: StartHost = (module, onPage, receive) => {
  const worker = new Worker("worker.js");
  const post = (message: ToWorker, ...transfer: Transferable[]) => worker.postMessage(message, transfer);
  worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
  worker.onerror = () => receive({ crash: "it could not start" });
  const canvas = onPage?.transferControlToOffscreen();
  if (canvas) post({ canvas }, canvas);
  module.then(
    (module) => post({ module }),
    () => {}, // Each call reports the failure, so it is ignored here.
  );
  return {
    post,
    end() {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    },
  };
};

/**
 * Some WebKit browsers have WebGL 2 only on the page's own thread. A call can't be cut short there, but the engine's limits on
 * sprites and on work keep each one brief.
 */
export const onPage: StartHost = (module, canvas, receive) => {
  let ended = false;
  const send = (reply: Reply) => ended || receive(reply);
  const runtime = import("./runtime.js");
  const started = runtime.then(async ({ start }) => start(await module));
  return {
    post(call) {
      // Each call is a task of its own, so that the page can handle input between two.
      setTimeout(() =>
        runtime.then(
          ({ run, crashOf }) =>
            started.then((answer) => ended || run({ answer, canvas }, call, send)).catch((error) => send(crashOf(error))),
          () => send({ crash: "it could not start" }),
        ),
      );
    },
    end() {
      ended = true;
    },
  };
};
