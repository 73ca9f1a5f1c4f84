/** What the server sends beyond standard LSP. */
import { NotificationType, type Position } from "vscode-languageclient/node";

export interface Status {
  state: "indexing" | "ready" | "error";
  classes: number;
  warnings: number;
  infos: number;
  message?: string;
}

export const statusNotification = new NotificationType<Status>("clusterls/status");

/** The `data` of the rename quick fix. */
export interface RenameData {
  action: "rename";
  uri: string;
  position: Position;
  oldName: string;
  newName: string;
}

/** `path` is relative to the project's root. Lines and code-point columns count from 1. */
export interface Place {
  path: string;
  line: number;
  column: number;
}

export interface Clusters {
  root: string;
  clusters: { members: string[]; labels: string[] }[];
  declarations: (Place & { name: string })[];
}

export interface Commands {
  showClusters: { options: { path: string; locations: true }; result: Clusters };
  report: { options: { path: string }; result: { html: string; root: string } };
}
