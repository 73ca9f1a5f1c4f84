/** The one running server: starting and stopping it, its state, and its commands. */
import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { guardEnter } from "./completion";
import { SOURCE_FILES } from "./files";
import { findServer } from "./locate";
import { cancellably, log, showError, showWithLog } from "./messages";
import type { PrivateEnvironment } from "./privateEnvironment";
import { type Addition, type Commands, type Status, statusNotification } from "./protocol";
import { routeRenames } from "./rename";

const START_TIMEOUT_MS = 60_000;

export type ServerState = Status | { state: "starting" | "missing" | "stopped" };

/** The library reports one failed start in several pop-ups with stack traces. These go to the log alone. */
class QuietClient extends lsp.LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Server {
  private readonly stateChanged = new vscode.EventEmitter<ServerState>();
  readonly onDidChangeState = this.stateChanged.event;
  private client?: lsp.LanguageClient;
  private executable?: string;
  /** Starts and stops run one after another, so two restarts at once leave one server. */
  private transitions = Promise.resolve();

  constructor(
    private readonly environment: PrivateEnvironment,
    private readonly watchers: vscode.FileSystemWatcher[],
  ) {}

  get isPrivate(): boolean {
    return this.executable === this.environment.executable;
  }

  /** With `onlyIfMoved`, a running server stays when the search still leads to its executable. */
  restart({ onlyIfMoved = false } = {}): Promise<void> {
    return this.enqueue(async () => {
      if (onlyIfMoved && this.client?.isRunning() && (await this.find()) === this.executable) return;
      await this.shutDown();
      this.stateChanged.fire({ state: "starting" });
      this.executable = await this.find();
      if (this.executable) await this.launch(this.executable);
      else this.stateChanged.fire({ state: "missing" });
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.shutDown());
  }

  async running(): Promise<lsp.LanguageClient> {
    await this.transitions;
    if (this.client?.isRunning()) return this.client;
    const remedy = this.executable ? "Restart Server" : "Install Bundled Server";
    throw new Error(`The clusterls server is not running. Run "clusterls: ${remedy}".`);
  }

  /** Runs a server command. Cancelling `token` kills the command's process. */
  async execute<Name extends keyof Commands>(
    name: Name,
    options: Commands[Name]["options"],
    token?: vscode.CancellationToken,
    progress?: vscode.Progress<{ message?: string }>,
  ): Promise<Commands[Name]["result"]> {
    const client = await this.running();
    const workDoneToken = randomUUID();
    const reports = client.onProgress(lsp.WorkDoneProgress.type, workDoneToken, (report) => {
      const percentage = "percentage" in report && report.percentage ? ` ${report.percentage}%` : "";
      progress?.report({ message: (report.message ?? "") + percentage });
    });
    try {
      const params = { command: `clusterls.${name}`, arguments: [options], workDoneToken };
      return (await client.sendRequest(
        lsp.ExecuteCommandRequest.type,
        params,
        token,
      )) as Commands[Name]["result"];
    } finally {
      reports.dispose();
    }
  }

  executeWithProgress<Name extends keyof Commands>(
    title: string,
    name: Name,
    options: Commands[Name]["options"],
  ): Promise<Commands[Name]["result"]> {
    return cancellably(title, (progress, token) => this.execute(name, options, token, progress));
  }

  private enqueue(transition: () => Promise<void>): Promise<void> {
    this.transitions = this.transitions.then(transition).catch((error: unknown) => {
      if (!this.client?.isRunning()) this.stateChanged.fire({ state: "stopped" });
      showError(error);
    });
    return this.transitions;
  }

  private async find(): Promise<string | undefined> {
    return (await findServer()) ?? this.environment.find();
  }

  private async launch(command: string): Promise<void> {
    log.info(`Starting ${command}`);
    // Windows would look for git in the current folder first, which is the workspace.
    const env = { ...process.env, NoDefaultCurrentDirectoryInExePath: "1" };
    const client = new QuietClient(
      "clusterls",
      { command, args: ["server", "--stdio"], options: { env } },
      {
        documentSelector: [{ scheme: "file", pattern: SOURCE_FILES }],
        synchronize: { fileEvents: this.watchers },
        initializationOptions: () => ({ ...serverSettings(), status: true }),
        middleware: {
          provideCodeActions: routeRenames,
          // Only a rename needs resolving, and its command does that.
          resolveCodeAction: (action) => action,
          provideCompletionItem: guardEnter,
          executeCommand: saveSettingsFirst,
        },
        outputChannel: log,
        initializationFailedHandler: () => false,
      },
    );
    client.onNotification(statusNotification, (status) => {
      this.stateChanged.fire(status);
    });
    client.onNotification(lsp.ShowMessageNotification.type, ({ type, message }) => {
      if (type === lsp.MessageType.Error) showError(message);
      else showWithLog(vscode.window.showWarningMessage, message);
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === lsp.State.Stopped && this.client === client)
        this.stateChanged.fire({ state: "stopped" });
    });
    this.client = client;
    // A program that never answers must not hold up every later restart.
    await Promise.race([Promise.allSettled([client.start()]), delay(START_TIMEOUT_MS)]);
    if (!client.isRunning()) {
      await this.shutDown();
      throw new Error(`${command} did not start as a language server.`);
    }
  }

  async sendSettings(): Promise<void> {
    await this.transitions;
    if (!this.client?.isRunning()) return;
    const settings = { clusterls: serverSettings() };
    await this.client.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings });
  }

  private async shutDown(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // The client kills a server that does not answer, so a failure here needs no action.
    await client?.dispose().catch((error: unknown) => {
      log.warn("The server did not stop in order.", error);
    });
  }
}

/** The server writes the settings file on disk, which would conflict with unsaved changes to it. */
const saveSettingsFirst: lsp.Middleware["executeCommand"] = async (command, args, next) => {
  if (command === "clusterls.addSettings") {
    const file = vscode.Uri.parse((args[0] as Addition).uri).fsPath;
    await vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === file)?.save();
  }
  return Promise.resolve<unknown>(next(command, args)).catch(showError);
};

function serverSettings(): { hints: boolean } {
  return { hints: vscode.workspace.getConfiguration("clusterls").get("hints", true) };
}
