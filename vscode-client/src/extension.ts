/** The entry point: wires the server to the commands and views. All analysis happens in the server. */
import * as vscode from "vscode";
import { setTypingName } from "./completion";
import { FamilyView, settleSplit } from "./familyView";
import { CONFIG_FILES, SOURCE_FILES } from "./files";
import { pythonEnvironments } from "./locate";
import { openMap } from "./mapPanel";
import { log, registerCommand } from "./messages";
import { openClass } from "./places";
import { PrivateEnvironment } from "./privateEnvironment";
import type { ClassPlace } from "./protocol";
import { previewRename, type RenameAction } from "./rename";
import { Server } from "./server";
import { createStatusBar } from "./statusBar";
import { VectorCommands } from "./vectorCommands";

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const environment = new PrivateEnvironment(context);
  const watchers = [SOURCE_FILES, CONFIG_FILES].map((glob) => vscode.workspace.createFileSystemWatcher(glob));
  const server = (activeServer = new Server(environment, watchers));
  const tree = new FamilyView(server);
  const vectors = new VectorCommands(server, environment);
  const searchAgain = () => server.restart({ onlyIfMoved: true });

  context.subscriptions.push(
    log,
    tree,
    createStatusBar(server),
    ...watchers,
    registerCommand("clusterls.restart", () => server.restart()),
    registerCommand("clusterls.showOutput", log.show.bind(log, undefined)),
    registerCommand("clusterls.refreshClusters", tree.refresh.bind(tree)),
    registerCommand("clusterls.openClass", (place: ClassPlace) => openClass(server, place)),
    registerCommand("clusterls.stopTypingName", () => setTypingName(false)),
    vscode.window.onDidChangeActiveTextEditor(() => setTypingName(false)),
    registerCommand("clusterls.settleSplit", settleSplit),
    registerCommand("clusterls.openMap", (clicked: unknown) => openMap(server, clicked)),
    registerCommand("clusterls.previewRename", async (action: RenameAction) =>
      previewRename(await server.running(), action),
    ),
    registerCommand("clusterls.embedNames", vectors.embed.bind(vectors)),
    registerCommand("clusterls.clusterVectors", vectors.cluster.bind(vectors)),
    registerCommand("clusterls.compareClusterings", vectors.compare.bind(vectors)),
    registerCommand("clusterls.savePlot", vectors.savePlot.bind(vectors)),
    registerCommand("clusterls.installServer", async () => {
      await environment.install();
      await searchAgain();
    }),
    server.onDidChangeState(({ state }) => {
      void vscode.commands.executeCommand("setContext", "clusterls.state", state);
      if (state === "missing") void offerInstall();
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("clusterls.path")) void searchAgain();
      if (event.affectsConfiguration("clusterls.hints")) void server.sendSettings();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => Promise.all([searchAgain(), followInterpreter()])),
  );

  async function followInterpreter(): Promise<void> {
    (await pythonEnvironments())?.onDidChangeActiveEnvironmentPath(searchAgain, null, context.subscriptions);
  }

  void server.restart();
  void followInterpreter();
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}

async function offerInstall(): Promise<void> {
  const choice = await vscode.window.showInformationMessage(
    "The clusterls server was not found. Install the bundled one into a private Python environment? " +
      "pip downloads its dependencies.",
    "Install",
    "Set Path",
  );
  if (choice === "Install") await vscode.commands.executeCommand("clusterls.installServer");
  if (choice === "Set Path")
    await vscode.commands.executeCommand("workbench.action.openSettings", "clusterls.path");
}
