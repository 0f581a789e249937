// Starts `odslc lsp`, and starts it again when its settings change.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

function start() {
  const settings = workspace.getConfiguration("odsl");
  const args = ["lsp", ...settings.get("includeDirs").flatMap((folder) => ["-I", folder])];
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "odsl" }));
  client = new LanguageClient("odsl", { command: settings.get("path"), args }, { documentSelector });
  return client.start();
}

function stop() {
  return client?.isRunning() ? client.stop() : undefined;
}

exports.activate = (context) => {
  const restart = async (change) => {
    if (change.affectsConfiguration("odsl")) {
      await stop();
      await start();
    }
  };
  context.subscriptions.push(workspace.onDidChangeConfiguration(restart));
  return start();
};

exports.deactivate = stop;
