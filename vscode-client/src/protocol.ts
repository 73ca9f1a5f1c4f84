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

export interface VectorClusters {
  points: number;
  dimensions: number;
  outliers: number;
  linkage_distance: number;
  density_threshold: number;
  notes: string[];
  output: string;
  clusters: { cluster: number; size: number; outliers: number; labels: string[]; examples: string[] }[];
}

export interface Cost {
  cluster: string;
  size: number;
  loss: number;
  parts: number;
  examples: string[];
}

export interface Comparison {
  precision: number;
  recall: number;
  f: number;
  alpha: number;
  items: number;
  mixed: Cost[];
  split: Cost[];
}

export interface Commands {
  embed: {
    options: { path: string; output: string; model?: string };
    result: { names: number; dimensions: number };
  };
  hilbert: {
    options: { file: string; output: string; plot: string; metric: string };
    result: VectorClusters;
  };
  bcubed: { options: { solution: string; gold: string; alpha: number }; result: Comparison };
  showClusters: { options: { path: string; locations: true }; result: Clusters };
  report: { options: { path: string }; result: { html: string; root: string } };
}
