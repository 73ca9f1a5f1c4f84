/**
 * Keeps Enter from altering a class name. The list's first item is the name as typed, but it lags a
 * keystroke behind a quick typist. So while `clusterls.typingName` holds, package.json binds Enter to a
 * plain new line; an arrow key ends that, and Enter then accepts the chosen item.
 */
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";

export function setTypingName(typing: boolean): Thenable<unknown> {
  return vscode.commands.executeCommand("setContext", "clusterls.typingName", typing);
}

export const guardEnter: lsp.Middleware["provideCompletionItem"] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const list = await next(document, position, context, token);
  if (!token.isCancellationRequested) await setTypingName(Boolean(list));
  return list;
};
