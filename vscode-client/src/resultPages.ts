/** The results of the vector commands as pages without scripts. `html` escapes every value it is given. */
import { htmlEscape as html } from "escape-goat";
import { counted } from "./messages";
import type { Comparison, Cost, VectorClusters } from "./protocol";

const CLUSTERS_LISTED = 200;

export function clusteringPage(result: VectorClusters, plot: { png: Buffer; saveLink: string }): string {
  const { points, dimensions, clusters, outliers } = result;
  const named = clusters.some(({ examples }) => examples.length);
  const rows = clusters.slice(0, CLUSTERS_LISTED).map(({ cluster, size, outliers, labels, examples }) => {
    return [cluster, size, outliers, ...(named ? [labels.join(", "), examples.join(", ")] : [])];
  });
  const unlisted = clusters.length - rows.length;
  return page([
    html`<h1>${counted(points, "point")} in ${counted(clusters.length, "cluster")}</h1>`,
    html`<p>
      ${counted(dimensions, "dimension")}, ${counted(outliers, "outlier")}. Linkage distance
      ${result.linkage_distance.toPrecision(4)}, density threshold ${result.density_threshold}. Wrote
      <code>${result.output}</code>. <a href="${plot.saveLink}">Save the plot…</a>
    </p>`,
    ...result.notes.map((note) => html`<p>Note: ${note}</p>`),
    html`<img alt="A map of the clusters" src="data:image/png;base64,${plot.png.toString("base64")}" />`,
    table(["Cluster", "Size", "Outliers", ...(named ? ["Labels", "Examples"] : [])], rows),
    unlisted ? html`<p>And ${counted(unlisted, "smaller cluster")}.</p>` : "",
  ]);
}

export function comparisonPage(result: Comparison, solution: string, gold: string): string {
  const scores = [result.precision, result.recall, result.f].map((score) => score.toFixed(4));
  return page([
    html`<h1>B-Cubed F ${result.f.toFixed(4)}</h1>`,
    html`<p><code>${solution}</code> against <code>${gold}</code>, ${counted(result.items, "item")}.</p>`,
    ...result.notes.map((note) => html`<p>Note: ${note}</p>`),
    table(["Precision", "Recall", "F", "Alpha"], [[...scores, result.alpha]]),
    costs("Solution clusters that cost the most precision", "Gold clusters in it", result.mixed),
    costs("Gold clusters that cost the most recall", "Solution clusters in it", result.split),
  ]);
}

function costs(title: string, partsHeading: string, listed: Cost[]): string {
  if (!listed.length) return "";
  const rows = listed.map((cost) => [
    cost.cluster,
    cost.loss.toFixed(4),
    cost.size,
    cost.parts,
    cost.examples.join(", "),
  ]);
  return html`<h2>${title}</h2>` + table(["Cluster", "Loss", "Size", partsHeading, "Examples"], rows);
}

function table(headings: string[], rows: (string | number)[][]): string {
  const head = headings.map((heading) => html`<th>${heading}</th>`).join("");
  const body = rows.map((row) => `<tr>${row.map((cell) => html`<td>${cell}</td>`).join("")}</tr>`).join("");
  return `<table><tr>${head}</tr>${body}</table>`;
}

function page(parts: string[]): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
  body { padding-bottom: 2em; line-height: 1.6; }
  img { display: block; max-width: 100%; max-height: 75vh; margin-bottom: 1em; }
  table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
  th, td { padding: 0.2em 1.5em 0.2em 0; text-align: left; border-bottom: 1px solid var(--vscode-panel-border); }
</style>
${parts.join("\n")}
</html>`;
}
