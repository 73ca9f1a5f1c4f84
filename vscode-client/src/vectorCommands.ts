/** Embedding, Hilbert clustering and B-Cubed, from the palette or a context menu. */
import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { counted, messageOf } from "./messages";
import { chooseFolder, chosen } from "./places";
import type { PrivateEnvironment } from "./privateEnvironment";
import type { Commands } from "./protocol";
import { clusteringPage, comparisonPage } from "./resultPages";
import type { Server } from "./server";

export class VectorCommands {
  /** The plots of the open result panels, by the number in each panel's "Save" link. */
  private readonly plots = new Map<number, { png: Buffer; suggested: string }>();
  private plotsDrawn = 0;

  constructor(
    private readonly server: Server,
    private readonly environment: PrivateEnvironment,
  ) {}

  async embed(clicked: unknown): Promise<void> {
    const source = await chooseFolder(clicked);
    const folder = (await fs.stat(source)).isDirectory() ? source : path.dirname(source);
    const output = await askToSave("Save the vectors", path.join(folder, "class-names.npz"));
    const model = setting("embed.model", "").trim() || undefined;
    const result = await this.run("Embedding class names", "embed", { path: source, output, model });
    const message = `Embedded ${counted(result.names, "name")} in ${counted(result.dimensions, "dimension")}.`;
    if (await vscode.window.showInformationMessage(message, "Cluster Them")) {
      await this.cluster(vscode.Uri.file(output));
    }
  }

  async cluster(clicked: unknown): Promise<void> {
    const file = clicked instanceof vscode.Uri ? clicked.fsPath : await askToOpen("Choose the vectors");
    const output = await askToSave("Save the clusters", withSuffix(file, ".clusters.csv"));
    const scratch = await fs.mkdtemp(path.join(tmpdir(), "clusterls-"));
    try {
      const plot = path.join(scratch, "plot.png");
      const options = { file, output, plot, metric: setting("hilbert.metric", "euclidean") };
      const result = await this.run(`Clustering ${path.basename(file)}`, "hilbert", options);
      const [id, png] = [++this.plotsDrawn, await fs.readFile(plot)];
      const page = clusteringPage(result, { png, saveLink: `command:clusterls.savePlot?${id}` });
      this.plots.set(id, { png, suggested: withSuffix(output, ".png") });
      showPage(`Clusters: ${path.basename(file)}`, page).onDidDispose(() => this.plots.delete(id));
    } finally {
      await fs.rm(scratch, { recursive: true, force: true });
    }
  }

  async savePlot(id: number): Promise<void> {
    const { png, suggested } = chosen(this.plots.get(id));
    await fs.writeFile(await askToSave("Save the plot", suggested), png);
  }

  async compare(clicked: unknown): Promise<void> {
    const solution =
      clicked instanceof vscode.Uri ? clicked.fsPath : await askToOpen("Choose the clustering to score");
    const gold = await askToOpen("Choose the gold clustering", path.dirname(solution));
    const options = { solution, gold, alpha: setting("bcubed.alpha", 0.5) };
    const result = await this.run("Comparing clusterings", "bcubed", options);
    const shown = (file: string) => vscode.workspace.asRelativePath(file);
    showPage(`B-Cubed: ${path.basename(solution)}`, comparisonPage(result, shown(solution), shown(gold)));
  }

  /** Only the private environment is ours to add to. For any other server, its install line is shown. */
  private async run<Name extends keyof Commands>(
    title: string,
    name: Name,
    options: Commands[Name]["options"],
  ) {
    try {
      return await this.server.executeWithProgress(title, name, options);
    } catch (error) {
      if (!this.server.isPrivate || !messageOf(error).includes("[embeddings]")) throw error;
    }
    const offer =
      "This command needs the embeddings extra, several hundred MB of numeric libraries. Install it?";
    chosen(await vscode.window.showInformationMessage(offer, "Install"));
    // pip may replace NumPy, whose files a running server holds open.
    await this.server.stop();
    await this.environment.install({ embeddings: true }).finally(() => this.server.restart());
    return this.server.executeWithProgress(title, name, options);
  }
}

function setting<T>(name: string, fallback: T): T {
  return vscode.workspace.getConfiguration("clusterls").get(name, fallback);
}

function withSuffix(file: string, suffix: string): string {
  const { dir, name } = path.parse(file);
  return path.join(dir, name + suffix);
}

async function askToOpen(title: string, folder?: string): Promise<string> {
  const defaultUri = folder ? vscode.Uri.file(folder) : undefined;
  return chosen((await vscode.window.showOpenDialog({ title, defaultUri }))?.[0]).fsPath;
}

async function askToSave(title: string, suggested: string): Promise<string> {
  return chosen(await vscode.window.showSaveDialog({ title, defaultUri: vscode.Uri.file(suggested) })).fsPath;
}

function showPage(title: string, page: string): vscode.WebviewPanel {
  const options = {
    enableFindWidget: true,
    enableCommandUris: ["clusterls.savePlot"],
    localResourceRoots: [],
  };
  const panel = vscode.window.createWebviewPanel(
    "clusterls.result",
    title,
    vscode.ViewColumn.Active,
    options,
  );
  panel.webview.html = page;
  return panel;
}
