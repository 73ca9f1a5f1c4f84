import * as vscode from "vscode";
import { counted } from "./messages";
import type { Server, ServerState } from "./server";

export function createStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("clusterls.status", vscode.StatusBarAlignment.Left);
  item.name = "clusterls";
  const listener = server.onDidChangeState((state) => {
    [item.text, item.tooltip, item.command] = describe(state);
    item.show();
  });
  return vscode.Disposable.from(item, listener);
}

function describe(status: ServerState): [text: string, tooltip: string, command: string] {
  switch (status.state) {
    case "starting":
    case "indexing":
      return [`$(sync~spin) clusterls: ${status.state}`, "Show the log", "clusterls.showOutput"];
    case "missing":
      return ["$(cloud-download) clusterls: not installed", "Install the server", "clusterls.installServer"];
    case "stopped":
      return ["$(error) clusterls: stopped", "Restart the server", "clusterls.restart"];
    case "error":
      return ["$(error) clusterls: error", status.message ?? "Show the log", "clusterls.showOutput"];
    case "ready": {
      const classes = counted(status.classes, "class", "classes");
      const warnings = counted(status.warnings, "warning");
      return [
        `$(type-hierarchy) ${classes}${status.warnings ? `, ${warnings}` : ""}`,
        `clusterls: ${classes}, ${warnings}, ${counted(status.infos, "info")}. Click to see the families.`,
        "clusterls.clusters.focus",
      ];
    }
  }
}
