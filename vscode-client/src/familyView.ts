/** The view of families, conventions and splits. The server makes the rows, and only those on screen. */
import * as vscode from "vscode";
import { messageOf } from "./messages";
import { chosen } from "./places";
import type { Row } from "./protocol";
import type { Server } from "./server";

const ICONS: Record<Row["kind"], vscode.ThemeIcon | undefined> = {
  project: new vscode.ThemeIcon("root-folder"),
  section: undefined,
  family: new vscode.ThemeIcon("tag"),
  convention: new vscode.ThemeIcon("law"),
  split: new vscode.ThemeIcon("git-compare"),
  form: new vscode.ThemeIcon("symbol-text"),
  class: new vscode.ThemeIcon("symbol-class"),
  exception: new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.warningForeground")),
};

export class FamilyView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("clusterls.clusters", {
    treeDataProvider: this,
    showCollapseAll: true,
  });
  /** Undefined while no server runs. */
  private revision?: number;

  constructor(private readonly server: Server) {
    server.onDidChangeState((status) => {
      if (status.state === "indexing" && !status.classes) return;
      // Servers before 0.2.0 send no revision.
      const revision = "classes" in status ? status.revision || 0 : undefined;
      if (revision === this.revision) return;
      this.revision = revision;
      this.refresh();
    });
  }

  /** VS Code holds the event back until the view is shown. */
  refresh(): void {
    this.changed.fire(undefined);
  }

  getTreeItem({ id, kind, label, description, tooltip, expanded, place }: Row): vscode.TreeItem {
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    return {
      id: JSON.stringify(id), // A steady id keeps a row open across refreshes.
      label,
      description,
      tooltip,
      contextValue: kind,
      iconPath: ICONS[kind],
      collapsibleState: place ? None : expanded ? Expanded : Collapsed,
      command: place && { title: "Go to Class", command: "clusterls.openClass", arguments: [place] },
    };
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    if (!parent) this.view.message = undefined;
    if (this.revision === undefined) return [];
    try {
      const rows = await this.server.execute("view", { parent: parent?.id ?? [] });
      if (!parent && !rows.length)
        this.view.message = "Open a folder that declares classes to see their families.";
      return rows;
    } catch (error) {
      const outdated = messageOf(error).includes("unknown command");
      this.view.message = outdated ? "This view needs clusterls 0.2.0 or newer." : messageOf(error);
      return [];
    }
  }

  dispose(): void {
    this.view.dispose();
  }
}

export async function settleSplit({ label, choices = [] }: Row): Promise<void> {
  const options = {
    title: `Settle ${label}`,
    placeHolder: "Choose the form to keep; names with the other become findings",
  };
  const { addition } = chosen(await vscode.window.showQuickPick(choices, options));
  await vscode.commands.executeCommand("clusterls.addSettings", addition);
}
