// Starts `odslc lsp`, and starts it again when its settings change.

const { workspace } = require("vscode");
const { LanguageClient, TransportKind } = require("vscode-languageclient/node");

let client;

function start() {
  const settings = workspace.getConfiguration("odsl");
  const args = ["lsp", ...settings.get("includeDirs").flatMap((folder) => ["-I", folder])];
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "odsl" }));
  // Rust is not in the selector: the server registers just the features that it has for it.
  const initializationOptions = { registerRust: settings.get("rustMacros") };
  const server = { command: settings.get("path"), args, transport: TransportKind.stdio };
  client = new LanguageClient("odsl", server, { documentSelector, initializationOptions });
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
