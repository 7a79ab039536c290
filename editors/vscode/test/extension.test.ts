import assert from "node:assert/strict";
import { test } from "node:test";
import { compileFunction } from "node:vm";
import { buildSync } from "esbuild";
import type { LanguageClientOptions } from "vscode-languageclient/node";

/** Activates the real extension among stand-ins for VS Code, and returns the options of each client that it started. */
async function activate(): Promise<LanguageClientOptions[]> {
  const started: LanguageClientOptions[] = [];
  class LanguageClient {
    start: () => void;
    constructor(_id: string, _name: string, _server: object, options: LanguageClientOptions) {
      this.start = () => started.push(options);
    }
  }
  const modules: Record<string, object> = {
    vscode: {
      commands: { registerCommand() {} },
      window: { createOutputChannel() {} },
      workspace: { getConfiguration: () => new Map(), onDidChangeConfiguration() {} },
    },
    "vscode-languageclient/node": { LanguageClient },
    "node:child_process": { execFile: (_command: string, _args: string[], done: () => void) => done() },
  };
  const [built] = buildSync({ entryPoints: ["src/extension.ts"], format: "cjs", write: false }).outputFiles;
  assert.ok(built);
  const loaded = { exports: {} as { activate(context: { subscriptions: object[] }): Promise<void> } };
  compileFunction(built.text, ["module", "require"])(loaded, (name: string) => modules[name] ?? require(name));
  await loaded.exports.activate({ subscriptions: [] });
  return started;
}

test("the server is given only files and untitled documents", async () => {
  const [options] = await activate();
  assert.deepEqual(options?.documentSelector, [
    { language: "anime", scheme: "file" },
    { language: "anime", scheme: "untitled" },
  ]);
});
