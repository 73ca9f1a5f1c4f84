import * as path from "node:path";
import * as vscode from "vscode";
import type { ClassPlace } from "./protocol";
import type { Server } from "./server";

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

export function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

/** The folder that a command was invoked on, else the workspace's only one, else the user's pick. */
export async function chooseFolder(clicked: unknown): Promise<string> {
  if (clicked instanceof vscode.Uri) return clicked.fsPath;
  const [first, ...others] = workspaceFolders();
  if (!first) throw new Error("Open a folder first: this command works on a whole project.");
  return others.length ? chosen(await vscode.window.showWorkspaceFolderPick()).uri.fsPath : first;
}

/** Ends the command quietly when the user dismissed a dialog. */
export function chosen<T>(answer: T | undefined): T {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

/** Goes to where the class is now. If it is gone, or the server cannot say, goes to the line where it was. */
export async function openClass(
  server: Server,
  place: ClassPlace,
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(place.uri));
  const range = await server.execute("locate", place).catch(() => null);
  const { line, character } = range?.start ?? { line: place.line - 1, character: 0 };
  const selection = new vscode.Range(line, character, line, character);
  await vscode.window.showTextDocument(document, { viewColumn, selection });
}
