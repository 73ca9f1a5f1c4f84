/** The rename quick fixes: the server's plan, with what the language's own provider adds, in one preview. */
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { askLanguage } from "./languageRename";
import { cancellably, log, messageOf, showWithLog } from "./messages";
import type { RenameData } from "./protocol";

export interface RenameAction {
  title: string;
  data: RenameData;
}

function isRename(action: vscode.Command | vscode.CodeAction): action is vscode.CodeAction & RenameAction {
  const kind = (action as { data?: { action?: string } }).data?.action;
  return kind === "rename" || kind === "renameAll";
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
  const { data } = action;
  const uri = client.protocol2CodeConverter.asUri(data.uri);
  const title =
    data.action === "rename" ? `Renaming ${data.oldName} to ${data.newName}` : "Planning the renames";

  const edit = await cancellably(title, async (_, token) => {
    const resolve = async (asked: RenameData) => {
      const request: lsp.CodeAction = { title: action.title, data: asked };
      return (await client.sendRequest(lsp.CodeActionResolveRequest.type, request, token)).edit ?? {};
    };
    const [[planned], native] = await Promise.all([
      Promise.allSettled([resolve(data)]),
      data.action === "rename" ? askLanguage(uri, data, token) : undefined,
    ]);
    if (planned.status === "fulfilled") return joined(planned.value, native, client);
    if (!native) throw planned.reason;
    const doubt = `This is the language's own rename. clusterls would refuse it: ${messageOf(planned.reason)}`;
    showWithLog(vscode.window.showWarningMessage, doubt);
    const move = await resolve({ ...data, action: "move" }).catch((error: unknown) => {
      log.info(`The file keeps its name: ${messageOf(error)}`);
    });
    return move?.documentChanges?.length ? joined(move, native, client) : native;
  });
  const command =
    data.action === "rename" ? `rename ${data.oldName} ${data.newName} --write` : "fix --interactive";
  await requireFaithfulSave(edit, command);
  askForPreview(edit, uri, action.title);
  await vscode.workspace.applyEdit(edit, { isRefactoring: true });
}

async function joined(
  plan: lsp.WorkspaceEdit,
  native: vscode.WorkspaceEdit | undefined,
  client: lsp.LanguageClient,
): Promise<vscode.WorkspaceEdit> {
  if (!client.validateWorkspaceEdit(plan)) throw new Error("A file changed meanwhile. Try the rename again.");
  const extras = native ? await editsBeyond(plan, native, client) : [];
  // The extras go first, while their files still have the old names.
  const documentChanges = [...extras, ...(plan.documentChanges ?? [])];
  return client.protocol2CodeConverter.asWorkspaceEdit({ documentChanges });
}

/** The references that only the language's provider has found. */
async function editsBeyond(
  plan: lsp.WorkspaceEdit,
  native: vscode.WorkspaceEdit,
  client: lsp.LanguageClient,
): Promise<lsp.TextDocumentEdit[]> {
  const planned = await client.protocol2CodeConverter.asWorkspaceEdit(plan);
  const converter = client.code2ProtocolConverter;
  return native.entries().map(([uri, edits]) => {
    const known = planned.get(uri);
    const extras = edits.filter(({ range }) => !known.some((each) => each.range.intersection(range)));
    return {
      textDocument: { uri: converter.asUri(uri), version: null },
      edits: extras.map((extra) => converter.asTextEdit(extra)),
    };
  });
}

/** VS Code rewrites a whole file on saving: it evens out mixed line ends, and loses what it could not decode. */
async function requireFaithfulSave(edit: vscode.WorkspaceEdit, command: string): Promise<void> {
  for (const [uri] of edit.entries()) {
    const document = await vscode.workspace.openTextDocument(uri);
    if (document.isDirty) continue;
    const saved = await vscode.workspace.encode(document.getText(), { encoding: document.encoding });
    if (Buffer.compare(saved, await vscode.workspace.fs.readFile(uri)) !== 0) {
      throw new Error(
        `Nothing was renamed: saving ${vscode.workspace.asRelativePath(uri)} from the editor would change its ` +
          `encoding or line ends. Run \`clusterls ${command}\`, which keeps them.`,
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
