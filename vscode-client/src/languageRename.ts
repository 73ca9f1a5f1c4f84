/** A rename by the language's own provider, which knows types but is not always right. */
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { log, messageOf } from "./messages";
import type { RenameData } from "./protocol";

const PROVIDER_TIMEOUT_MS = 15_000;

/** The provider's edit, if it gives one in time and the edit checks out. */
export async function askLanguage(
  uri: vscode.Uri,
  rename: RenameData,
  token: vscode.CancellationToken,
): Promise<vscode.WorkspaceEdit | undefined> {
  const position = new vscode.Position(rename.position.line, rename.position.character);
  const command = "vscode.executeDocumentRenameProvider";
  let objection: string | undefined;
  try {
    const edit = await Promise.race([
      vscode.commands.executeCommand<vscode.WorkspaceEdit | undefined>(
        command,
        uri,
        position,
        rename.newName,
      ),
      delay(PROVIDER_TIMEOUT_MS, undefined),
      new Promise<undefined>((resolve) =>
        token.onCancellationRequested(() => {
          resolve(undefined);
        }),
      ),
    ]);
    objection = edit?.size ? await objectionTo(edit, uri, position, rename) : "gave no edit";
    if (!objection) {
      log.info(`Renaming ${rename.oldName} with the language's rename provider.`);
      return edit;
    }
  } catch (error) {
    objection = `failed: ${messageOf(error)}`;
  }
  log.info(`Renaming ${rename.oldName} with clusterls alone: the language's rename provider ${objection}.`);
  return undefined;
}

/** Why the edit cannot be trusted, if it cannot. */
async function objectionTo(
  edit: vscode.WorkspaceEdit,
  declaredIn: vscode.Uri,
  position: vscode.Position,
  { oldName, newName }: RenameData,
): Promise<string | undefined> {
  if (!edit.get(declaredIn).some(({ range }) => range.contains(position))) return "left out the declaration";
  for (const [uri, edits] of edit.entries()) {
    const document = await vscode.workspace.openTextDocument(uri);
    if (edits.some(({ range, newText }) => document.getText(range) !== oldName || newText !== newName)) {
      return `changed more than the name in ${uri.fsPath}`;
    }
    // Providers such as TypeScript's do not check that the name is free.
    const words = document.getText().split(/[^\p{ID_Continue}$]+/u);
    if (words.includes(newName)) return `may clash with ${newName} in ${uri.fsPath}`;
  }
  return undefined;
}
