/** The rename quick fix: chooses between the language's rename and the server's, and previews it. */
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { cancellably, log, messageOf } from "./messages";
import type { RenameData } from "./protocol";

const PROVIDER_TIMEOUT_MS = 15_000;

export interface RenameAction {
  title: string;
  data: RenameData;
}

function isRename(action: vscode.Command | vscode.CodeAction): action is vscode.CodeAction & RenameAction {
  return (action as { data?: { action?: string } }).data?.action === "rename";
}

/** Turns each rename into a command, which runs only when chosen and can show why it was refused. */
export const routeRenames: lsp.Middleware["provideCodeActions"] = async (
  document,
  range,
  context,
  token,
  next,
) =>
  (await next(document, range, context, token))?.map((action) => {
    if (!isRename(action)) return action;
    const { title, data, kind, diagnostics, isPreferred } = action;
    const command = { title, command: "clusterls.previewRename", arguments: [{ title, data }] };
    return Object.assign(new vscode.CodeAction(title, kind), { diagnostics, isPreferred, command });
  });

export async function previewRename(client: lsp.LanguageClient, action: RenameAction): Promise<void> {
  const { oldName, newName } = action.data;
  const uri = client.protocol2CodeConverter.asUri(action.data.uri);
  const position = client.protocol2CodeConverter.asPosition(action.data.position);

  const edit = await cancellably(`Renaming ${oldName} to ${newName}`, async (_, token) => {
    const resolving = client.sendRequest(lsp.CodeActionResolveRequest.type, action, token);
    const [native] = await Promise.all([
      askLanguage(uri, position, newName),
      Promise.allSettled([resolving]),
    ]);
    const plan = await resolving.then(({ edit }) => edit).catch(() => undefined);
    const planned = await client.protocol2CodeConverter.asWorkspaceEdit(plan);

    const objection = native
      ? await objectionTo(native, planned, uri, position, action.data)
      : "gave no edit";
    if (native && !objection) {
      log.info(`Renaming ${oldName} with the language's rename provider.`);
      return native;
    }
    log.info(`Renaming ${oldName} with clusterls: the language's rename provider ${objection ?? ""}.`);
    await resolving; // Throws the server's reason for refusing.
    if (!plan || !planned) throw new Error(`${oldName} cannot be renamed here.`);
    if (!client.validateWorkspaceEdit(plan))
      throw new Error("A file changed meanwhile. Try the rename again.");
    return planned;
  });
  await requireFaithfulSave(edit, action.data);
  askForPreview(edit, uri, action.title);
  await vscode.workspace.applyEdit(edit, { isRefactoring: true });
}

async function askLanguage(uri: vscode.Uri, position: vscode.Position, newName: string) {
  const command = "vscode.executeDocumentRenameProvider";
  try {
    const edit = await Promise.race([
      vscode.commands.executeCommand<vscode.WorkspaceEdit | undefined>(command, uri, position, newName),
      delay(PROVIDER_TIMEOUT_MS, undefined),
    ]);
    return edit?.size ? edit : undefined;
  } catch (error) {
    log.debug(messageOf(error));
    return undefined;
  }
}

/** Why the language's edit cannot be trusted, if it cannot. */
async function objectionTo(
  native: vscode.WorkspaceEdit,
  planned: vscode.WorkspaceEdit | undefined,
  declaredIn: vscode.Uri,
  position: vscode.Position,
  { oldName, newName }: RenameData,
): Promise<string | undefined> {
  const covers = (uri: vscode.Uri, at: vscode.Position) =>
    native.get(uri).some(({ range }) => range.contains(at));
  if (!covers(declaredIn, position)) return "left out the declaration";
  for (const [uri, edits] of native.entries()) {
    const document = await vscode.workspace.openTextDocument(uri);
    if (edits.some(({ range, newText }) => document.getText(range) !== oldName || newText !== newName)) {
      return `changed more than the name in ${uri.fsPath}`;
    }
    // Providers such as TypeScript's do not check that the name is free.
    const words = document.getText().split(/[^\p{ID_Continue}$]+/u);
    if (words.includes(newName)) return `may clash with ${newName} in ${uri.fsPath}`;
  }
  // A provider that is still loading, or has no project file, answers for the open files alone.
  const missed = planned
    ?.entries()
    .find(([uri, edits]) => edits.some(({ range }) => !covers(uri, range.start)));
  return missed && `missed a reference in ${missed[0].fsPath}`;
}

/** VS Code rewrites a whole file on saving: it evens out mixed line ends, and loses what it could not decode. */
async function requireFaithfulSave(
  edit: vscode.WorkspaceEdit,
  { oldName, newName }: RenameData,
): Promise<void> {
  for (const [uri] of edit.entries()) {
    const document = await vscode.workspace.openTextDocument(uri);
    if (document.isDirty) continue;
    const saved = await vscode.workspace.encode(document.getText(), { encoding: document.encoding });
    if (Buffer.compare(saved, await vscode.workspace.fs.readFile(uri)) !== 0) {
      throw new Error(
        `Nothing was renamed: saving ${vscode.workspace.asRelativePath(uri)} from the editor would change its ` +
          `encoding or line ends. Run \`clusterls rename ${oldName} ${newName} --write\`, which keeps them.`,
      );
    }
  }
}

/**
 * The preview opens only for an edit with an entry that needs confirmation, and such entries start unticked.
 * So the mark goes on an empty notebook edit, which the preview neither lists nor applies.
 */
function askForPreview(edit: vscode.WorkspaceEdit, uri: vscode.Uri, label: string): void {
  const nothing = vscode.NotebookEdit.updateNotebookMetadata({});
  edit.set(uri, [[nothing, { label, needsConfirmation: true }]]);
}
