/** What the server sends beyond standard LSP. */
import { NotificationType, type Position, type Range } from "vscode-languageclient/node";

export interface Status {
  state: "indexing" | "ready" | "error";
  classes: number;
  warnings: number;
  infos: number;
  message?: string;
  /** Changes whenever the view's rows may have. */
  revision: number;
}

export const statusNotification = new NotificationType<Status>("clusterls/status");

/** The `data` of a rename quick fix. `move` asks only for the class's file and its imports to follow. */
export interface RenameData {
  action: "rename" | "renameAll" | "move";
  uri: string;
  position: Position;
  oldName: string;
  newName: string;
}

/** Where a class was last seen. Lines count from 1. */
export interface ClassPlace {
  uri: string;
  line: number;
  name?: string;
  qualifiedName?: string;
}

/** Settings to merge into the file at `uri`. */
export interface Addition {
  uri: string;
  settings: object;
}

/** A row of the view. The server is asked for its children by `id`. */
export interface Row {
  id: string[];
  kind: "project" | "section" | "family" | "convention" | "split" | "form" | "class" | "exception";
  label: string;
  description?: string;
  tooltip?: string;
  expanded?: boolean;
  place?: ClassPlace;
  /** The ways to settle a split. */
  choices?: { label: string; description: string; detail: string; addition: Addition }[];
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
  notes: string[];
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
  view: { options: { parent: string[] }; result: Row[] };
  locate: { options: ClassPlace; result: Range | null };
  report: { options: { path: string }; result: { html: string; root: string } };
}
