import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const setting = "anime.animbin";

// Other schemes, such as git: in the diff view, have no folder to find images and other files in, so they would get false errors.
const documentSelector = ["file", "untitled"].map((scheme) => ({ language: "anime", scheme }));

let client: LanguageClient | undefined;
// Restarts take turns, so that two can't each leave a server running.
let restarting = Promise.resolve();

export async function activate(context: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel("Anime");
  const start = async () => {
    await deactivate();
    const command = workspace.getConfiguration().get<string>(setting) || "animbin";
    if (await hasServer(command)) {
      client = new LanguageClient("anime", "Anime", { command, args: ["lsp"] }, { documentSelector, outputChannel });
      await client.start();
    } else {
      void explain(command);
    }
  };
  const restart = () => {
    restarting = restarting.then(start, start);
    return restarting;
  };
  context.subscriptions.push(
    outputChannel,
    commands.registerCommand("anime.restartServer", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(setting) && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.dispose();
}

function hasServer(command: string): Promise<boolean> {
  return promisify(execFile)(command, ["help", "lsp"]).then(
    () => true,
    () => false,
  );
}

async function explain(command: string): Promise<void> {
  const message = `"${command} lsp" can't be run. Install it with "go install ./cmd/animbin" in a clone of the engine, or set its path.`;
  if (await window.showErrorMessage(message, "Set the Path")) {
    await commands.executeCommand("workbench.action.openSettings", setting);
  }
}
