// The engine is slow to load, so it is started before the editor's code is even read.

import { Engine } from "./engine/engine";

const engine = new Engine();
engine.start();
await (await import("./page")).startPage(engine);
