import * as path from "node:path";
import * as vscode from "vscode";
import type { Place } from "./protocol";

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

export async function openPlace(root: string, place: Place, viewColumn?: vscode.ViewColumn): Promise<void> {
  const file = path.resolve(root, place.path);
  if (!isInside(root, file)) throw new Error(`${place.path} is outside the project.`);
  const document = await vscode.workspace.openTextDocument(file);
  const line = document.lineAt(Math.min(place.line, document.lineCount) - 1);
  const codePointsBefore = Array.from(line.text).slice(0, place.column - 1);
  const start = new vscode.Position(line.lineNumber, codePointsBefore.join("").length);
  await vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(start, start) });
}
