// The build takes this module from Go's own lib/wasm/wasm_exec.js. It defines two globals.
declare module "wasm_exec";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare var fs: { writeSync(fd: number, data: Uint8Array): number };
