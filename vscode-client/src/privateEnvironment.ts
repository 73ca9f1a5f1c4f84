/** A virtual environment in the extension's storage, into which the wheel inside the .vsix is installed. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import { lock } from "proper-lockfile";
import * as vscode from "vscode";
import { findPrograms, SCRIPTS, selectedInterpreter } from "./locate";
import { cancellably, log } from "./messages";

const PYTHON_NAMES = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const VERSION_CHECK = "import sys; sys.exit(sys.version_info < (3, 11))";

/** Written once an install has finished, so a half-made environment is never used. */
interface Receipt {
  wheelDigest: string;
  embeddings: boolean;
}

export class PrivateEnvironment {
  readonly executable: string;
  private readonly storage: string;
  private readonly folder: string;
  private readonly python: string;
  private readonly receiptFile: string;
  private readonly shipped: string;

  constructor(context: vscode.ExtensionContext) {
    const suffix = process.platform === "win32" ? ".exe" : "";
    this.storage = context.globalStorageUri.fsPath;
    this.folder = path.join(this.storage, "server");
    this.executable = path.join(this.folder, SCRIPTS, `clusterls${suffix}`);
    this.python = path.join(this.folder, SCRIPTS, `python${suffix}`);
    this.receiptFile = path.join(this.storage, "installed.json");
    this.shipped = context.asAbsolutePath("dist");
  }

  /** The server, if the user has installed it here; reinstalled first when it is outdated or broken. */
  async find(): Promise<string | undefined> {
    if (!(await this.receipt())) return undefined;
    if (!(await this.isCurrent())) await this.install();
    return this.executable;
  }

  async install({ embeddings = false } = {}): Promise<void> {
    const title = embeddings ? "Installing the embeddings extra" : "Installing the clusterls server";
    await fs.mkdir(this.storage, { recursive: true });
    await cancellably(title, async (progress, token) => {
      // After an update of the extension, every open window comes here at once.
      const release = await lock(this.storage, {
        lockfilePath: `${this.folder}.lock`,
        retries: { retries: 600, factor: 1 },
      });
      try {
        await this.fill(embeddings, (program, args) => this.run(program, args, token, progress));
      } finally {
        await release();
      }
    });
  }

  private async fill(embeddings: boolean, run: (program: string, args: string[]) => Promise<void>) {
    const [previous, current, wheel] = await Promise.all([this.receipt(), this.isCurrent(), this.wheel()]);
    const receipt = { wheelDigest: wheel.digest, embeddings: embeddings || previous?.embeddings === true };
    if (current && receipt.embeddings === previous?.embeddings) return;
    const pip = (...args: string[]) =>
      run(this.python, ["-m", "pip", "--no-input", "--disable-pip-version-check", ...args]);
    if (!previous || !(await this.isIntact()))
      await run(await this.basePython(), ["-m", "venv", "--clear", this.folder]);
    // pip would skip a new wheel that has the old one's version.
    else if (!current) await pip("uninstall", "--yes", "clusterls");
    await pip("install", wheel.file + (receipt.embeddings ? "[embeddings]" : ""));
    await fs.writeFile(this.receiptFile, JSON.stringify(receipt));
  }

  private async isCurrent(): Promise<boolean> {
    return (await this.isIntact()) && (await this.receipt())?.wheelDigest === (await this.wheel()).digest;
  }

  private async isIntact(): Promise<boolean> {
    try {
      // The environment's python is a link, which dangles once the system's Python is replaced.
      await Promise.all([fs.access(this.python), fs.access(this.executable)]);
      return true;
    } catch {
      return false;
    }
  }

  private async receipt(): Promise<Receipt | undefined> {
    try {
      return JSON.parse(await fs.readFile(this.receiptFile, "utf8")) as Receipt;
    } catch {
      return undefined;
    }
  }

  private async wheel(): Promise<{ file: string; digest: string }> {
    const name = (await fs.readdir(this.shipped)).find((entry) => entry.endsWith(".whl"));
    if (!name)
      throw new Error("This build of the extension holds no server. Build it with `npm run package`.");
    const file = path.join(this.shipped, name);
    const content = await fs.readFile(file);
    return { file, digest: createHash("sha256").update(content).digest("hex") };
  }

  private async basePython(): Promise<string> {
    const selected = await selectedInterpreter();
    // The selected interpreter comes last: this environment serves every project and outlives any one.
    for (const python of await findPrograms([...PYTHON_NAMES, ...(selected ? [selected] : [])])) {
      try {
        await this.run(python, ["-c", VERSION_CHECK]);
        return python;
      } catch {
        log.info(`${python} is not Python 3.11 or newer.`);
      }
    }
    throw new Error("clusterls needs Python 3.11 or newer on PATH.");
  }

  private run(
    python: string,
    args: string[],
    token?: vscode.CancellationToken,
    progress?: vscode.Progress<{ message?: string }>,
  ): Promise<void> {
    log.info([python, ...args].join(" "));
    return new Promise((resolve, reject) => {
      // -I and this folder keep the project's modules from shadowing pip's.
      const options = { cwd: this.storage, windowsHide: true, maxBuffer: Infinity };
      const child = execFile(python, ["-I", "-u", ...args], options, (error, stdout, stderr) => {
        if (stderr) log.warn(stderr);
        if (!error) {
          resolve();
          return;
        }
        // venv explains a missing ensurepip on stdout.
        reject(
          new Error(`Could not install clusterls: ${causeIn(stderr) || stdout.trim() || error.message}`),
        );
      });
      child.stdout?.on("data", (text: string) => {
        log.info(text.trimEnd());
        const step = /^(Collecting \S+|Installing collected packages)/m.exec(text);
        if (step) progress?.report({ message: step[0] });
      });
      token?.onCancellationRequested(() => child.kill());
    });
  }
}

/** pip ends its report with the cause, except that it blames the package when the index gave no answer. */
function causeIn(report: string): string {
  const unlisted = /requirement ([\w.-]+).*\(from versions: none\)/.exec(report)?.[1];
  if (!unlisted) return report.trim().split("\n").pop() ?? "";
  return (
    `the package index could not be reached, refused the request, or has no ${unlisted} for this Python. ` +
    "Check the network, the proxy and pip's index-url."
  );
}
