/** The naming map, in a panel where a click jumps to the class. */
import * as path from "node:path";
import * as vscode from "vscode";
import { showError } from "./messages";
import { chooseFolder, isInside, openClass } from "./places";
import type { ClassPlace } from "./protocol";
import type { Server } from "./server";

/** `path` is relative to the project's root. */
type Click = Omit<ClassPlace, "uri"> & { type: string; path: string };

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
  panel.webview.onDidReceiveMessage((click: Click) => {
    if (click.type !== "open") return;
    const file = path.resolve(root, click.path);
    if (!isInside(root, file)) return;
    const { line, name, qualifiedName } = click;
    const place = { uri: vscode.Uri.file(file).toString(), line, name, qualifiedName };
    const beside = panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    openClass(server, place, beside).catch(showError);
  });
}
