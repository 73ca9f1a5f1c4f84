/** The "Class clusters" view. It asks the server only while it is visible. */
import * as path from "node:path";
import * as vscode from "vscode";
import { counted, messageOf } from "./messages";
import { workspaceFolders } from "./places";
import type { Clusters } from "./protocol";
import type { Server } from "./server";

const REFRESH_DELAY_MS = 1000;
const LABELS_SHOWN = 3;

type Node = vscode.TreeItem & { children?: () => Node[] };

export class ClusterTree implements vscode.TreeDataProvider<Node>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("clusterls.clusters", {
    treeDataProvider: this,
    showCollapseAll: true,
  });
  private connected = false;
  private request = new vscode.CancellationTokenSource();
  private timer?: NodeJS.Timeout;

  constructor(private readonly server: Server) {
    server.onDidChangeState(({ state }) => {
      // While the server indexes, a listing would scan the same files a second time.
      if (state === "indexing") return;
      const connected = state === "ready" || state === "error";
      if (connected === this.connected) return;
      this.connected = connected;
      this.refresh();
    });
  }

  /** VS Code holds the event back until the view is shown. */
  refresh(): void {
    this.changed.fire(undefined);
  }

  refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.refresh.bind(this), REFRESH_DELAY_MS);
  }

  getTreeItem(node: Node): Node {
    return node;
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    if (parent) return parent.children?.() ?? [];
    this.request.cancel();
    const { token } = (this.request = new vscode.CancellationTokenSource());
    this.view.message = undefined;
    if (!this.connected) return [];
    try {
      const nodes = await this.topLevel(token);
      if (!nodes.length) this.view.message = "Open a folder that declares classes to see their clusters.";
      return nodes;
    } catch (error) {
      if (!token.isCancellationRequested) this.view.message = messageOf(error);
      return [];
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.request.cancel();
    this.view.dispose();
  }

  private async topLevel(token: vscode.CancellationToken): Promise<Node[]> {
    const folders: Node[] = [];
    for (const folder of workspaceFolders()) {
      const found = await this.server.execute("showClusters", { path: folder, locations: true }, token);
      folders.push({
        id: folder,
        label: path.basename(folder),
        iconPath: new vscode.ThemeIcon("root-folder"),
        collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
        children: () => clusterNodes(folder, found),
      });
    }
    return folders.length === 1 ? (folders[0]?.children?.() ?? []) : folders;
  }
}

function clusterNodes(folder: string, { root, clusters, declarations }: Clusters): Node[] {
  const byName = new Map<string, Clusters["declarations"]>();
  for (const declaration of declarations) {
    const sameName = byName.get(declaration.name) ?? [];
    sameName.push(declaration);
    byName.set(declaration.name, sameName);
  }
  const group = (key: string, label: string, members: string[], tooltip: string): Node => {
    const classes = members.flatMap((name) => byName.get(name) ?? []);
    return {
      id: `${folder}\0${key}`, // A steady id keeps a cluster open across refreshes.
      label,
      description: counted(members.length, "name"),
      tooltip,
      iconPath: new vscode.ThemeIcon("tag"),
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      children: () => classes.map((declaration) => classNode(root, declaration)),
    };
  };
  const nodes = clusters
    .filter(({ members }) => members.length > 1)
    .map(({ members, labels }) => {
      const first = members[0] ?? "";
      return labels.length
        ? group(first, labels.slice(0, LABELS_SHOWN).join(", "), members, `Labels: ${labels.join(", ")}`)
        : group(first, `${first}, …`, members, "These names share no typical word");
    });
  const alone = clusters.flatMap(({ members }) => (members.length === 1 ? members : []));
  return alone.length ? [...nodes, group("", "(alone)", alone, "Names that joined no cluster")] : nodes;
}

function classNode(root: string, declaration: Clusters["declarations"][number]): Node {
  return {
    label: declaration.name,
    description: `${declaration.path}:${declaration.line}`,
    iconPath: new vscode.ThemeIcon("symbol-class"),
    command: { title: "Go to Class", command: "clusterls.openPlace", arguments: [root, declaration] },
  };
}
