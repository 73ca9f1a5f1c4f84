import * as vscode from "vscode";

export const log = vscode.window.createOutputChannel("clusterls", { log: true });

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? singular : plural}`;
}

/** Notifications turn `[text](command:...)` into a link, and messages quote paths from the project. */
function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

export function showError(error: unknown): void {
  if (error instanceof vscode.CancellationError) return;
  log.error(messageOf(error));
  showWithLog(vscode.window.showErrorMessage, messageOf(error));
}

export function showWithLog(show: typeof vscode.window.showErrorMessage, message: string): void {
  void show(withoutLinks(message), "Show Output").then((choice) => {
    if (choice) log.show();
  });
}

export function registerCommand(id: string, run: (...args: never[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: never[]) => {
    try {
      await run(...args);
    } catch (error) {
      showError(error);
    }
  });
}

/** Runs `task` under a notification with a Cancel button. Once that is pressed, the outcome is dropped. */
export async function cancellably<T>(
  title: string,
  task: (progress: vscode.Progress<{ message?: string }>, token: vscode.CancellationToken) => Promise<T>,
): Promise<T> {
  const options = {
    title: withoutLinks(title),
    location: vscode.ProgressLocation.Notification,
    cancellable: true,
  };
  return vscode.window.withProgress(options, (progress, token) =>
    task(progress, token).finally(() => {
      if (token.isCancellationRequested) throw new vscode.CancellationError();
    }),
  );
}
