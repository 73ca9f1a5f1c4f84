/** Finds programs. In an untrusted workspace, none of the workspace's settings or files takes part. */
import { homedir } from "node:os";
import * as path from "node:path";
import { PVSC_EXTENSION_ID, PythonExtension } from "@vscode/python-extension";
import * as vscode from "vscode";
import which from "which";
import { log, messageOf } from "./messages";
import { isInside, workspaceFolders } from "./places";

export const SCRIPTS = process.platform === "win32" ? "Scripts" : "bin";

/** The server that the user provides: by the setting, in the project's environment, or on PATH. */
export async function findServer(): Promise<string | undefined> {
  // `restrictedConfigurations` in package.json hides an untrusted workspace's value of this setting.
  const setting = vscode.workspace.getConfiguration("clusterls").get("path", "").trim();
  const configured = setting ? expand(setting) : undefined;
  if (configured && isAllowed(configured)) {
    const [found] = await findPrograms([configured]);
    if (!found)
      throw new Error(`The setting clusterls.path names ${configured}, which is not an executable.`);
    return found;
  }
  const interpreter = await selectedInterpreter();
  const folders = [
    // Conda on Windows keeps python.exe one level above its scripts.
    ...(interpreter ? [path.dirname(interpreter), path.join(path.dirname(interpreter), SCRIPTS)] : []),
    ...workspaceFolders().flatMap((root) => [".venv", "venv"].map((name) => path.join(root, name, SCRIPTS))),
  ];
  const [found] = await findPrograms([
    ...folders.map((folder) => path.join(folder, "clusterls")),
    "clusterls",
  ]);
  return found;
}

/** Every executable that the paths or bare names stand for, in order. */
export async function findPrograms(candidates: string[]): Promise<string[]> {
  const found = await Promise.all(candidates.map((name) => which(name, { all: true, nothrow: true })));
  return found
    .flatMap((programs) => programs ?? [])
    .map((program) => path.resolve(program))
    .filter(isAllowed);
}

export async function selectedInterpreter(): Promise<string | undefined> {
  const environments = await pythonEnvironments();
  const active = environments?.getActiveEnvironmentPath(vscode.workspace.workspaceFolders?.[0]);
  return active && (await environments?.resolveEnvironment(active))?.executable.uri?.fsPath;
}

/** The Python extension's view of the environments, where that extension is installed and works. */
export async function pythonEnvironments(): Promise<PythonExtension["environments"] | undefined> {
  if (!vscode.workspace.isTrusted || !vscode.extensions.getExtension(PVSC_EXTENSION_ID)) return undefined;
  try {
    return (await PythonExtension.api()).environments;
  } catch (error) {
    log.warn(`The Python extension did not start: ${messageOf(error)}`);
    return undefined;
  }
}

function expand(setting: string): string {
  const root = workspaceFolders()[0] ?? homedir();
  const expanded = setting.replace(/^~(?=[/\\])/, homedir).replace("${workspaceFolder}", () => root);
  return expanded === path.basename(expanded) ? expanded : path.resolve(root, expanded);
}

function isAllowed(program: string): boolean {
  if (vscode.workspace.isTrusted || !path.isAbsolute(program)) return true;
  return !workspaceFolders().some((folder) => isInside(folder, program));
}
