/** The naming map, in a panel where a click jumps to the class. */
import * as path from "node:path";
import * as vscode from "vscode";
import { showError } from "./messages";
import { chooseFolder, openPlace } from "./places";
import type { Place } from "./protocol";
import type { Server } from "./server";

export async function openMap(server: Server, clicked: unknown): Promise<void> {
  const folder = await chooseFolder(clicked);
  const { html, root } = await server.executeWithProgress("Drawing the naming map", "report", {
    path: folder,
  });
  const panel = vscode.window.createWebviewPanel(
    "clusterls.map",
    `Naming map: ${path.basename(folder)}`,
    vscode.ViewColumn.Active,
    { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] },
  );
  panel.webview.html = html;
  panel.webview.onDidReceiveMessage((message: Place & { type: string }) => {
    if (message.type !== "open") return;
    const beside = panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    openPlace(root, message, beside).catch(showError);
  });
}
