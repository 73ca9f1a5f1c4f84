// What the page says to an editor that shows it in a panel. In a browser, `editor` is null.

const editor = typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : null;

function openInEditor({ path, line, column, name, qualifiedName }) {
  editor?.postMessage({ type: "open", path, line, column, name, qualifiedName });
}
