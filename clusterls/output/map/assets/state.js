// What the reader has chosen, and what that leaves in view.

const editor = typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : null;

const OVERVIEW = { passed: 0, word: null, opened: null };
const INITIAL = {
  // How many of the largest regions the reader has gone past, and the region and the name that are open.
  ...OVERVIEW,
  // The threshold when the name was opened. Its cluster stays in view while a tighter one cuts it up.
  openedAt: content.threshold,
  threshold: content.threshold,
  selected: null,
  // A reader who works through the findings keeps their list while visiting each one's cluster.
  keepsFindings: false,
  query: "",
  folder: "",
  tab: content.findings.length ? "findings" : "classes",
};
const state = { ...INITIAL };
const changes = new EventTarget();

function update(change) {
  // A cut made inside a cluster does not outlast the visit.
  if (state.opened !== null && change.opened === null) state.threshold = state.openedAt;
  Object.assign(state, change);
  changes.dispatchEvent(new Event("change"));
}

/** An update that the browser's Back button undoes. */
function navigate(change) {
  if (!editor) history.replaceState({ ...state }, "");
  update(change);
  if (!editor) history.pushState({ ...state }, "");
}

/** Opens the cluster of a class, and in an editor the class itself. */
function openClass(declared, change = {}) {
  editor?.postMessage({ type: "open", path: declared.path, line: declared.line, column: declared.column });
  const selected = declared.name.text;
  if (openedNames().includes(declared.name)) update({ selected });
  else openCluster(declared.name, { selected, ...change });
}

function openCluster(name, change = {}) {
  const fresh = { selected: null, keepsFindings: false, tab: "classes" };
  navigate({ opened: name.text, openedAt: state.threshold, ...fresh, ...change });
}

function openedNames() {
  const opened = names.find((name) => name.text === state.opened);
  return opened ? treesOf([opened], Math.max(state.openedAt, state.threshold))[0] : [];
}

const inFolder = (declared) => !state.folder || declared.path.startsWith(`${state.folder}/`);
const classToOpen = (name) => name.classes.find(inFolder) ?? name.classes[0];
const findingsIn = (members) => members.flatMap((name) => name.findings).filter((f) => inFolder(f.declared));
const searchTerms = () => state.query.toLowerCase().split(/\s+/).filter(Boolean);
const holdsAll = (name, terms) => terms.every((term) => name.lower.includes(term));

let lastCut = {};

function projectClusters() {
  if (lastCut.threshold !== state.threshold) {
    lastCut = { threshold: state.threshold, clusters: clustersAt(names, state.threshold) };
  }
  return lastCut.clusters;
}

// A view holds clusters, each with the members that pass the filters as `shown`.
const inScope = (name) => name.classes.some(inFolder);
const shownIn = (clusters) => clusters.flatMap((cluster) => cluster.shown);

function clusterView() {
  const scope = openedNames();
  if (!scope.length) return null;
  const clusters = clustersAt(scope, state.threshold);
  for (const cluster of clusters) cluster.shown = cluster.members.filter(inScope);
  return { whole: clusterOf(scope), clusters };
}

function regionsView() {
  const terms = searchTerms();
  const clusters = projectClusters().filter((cluster) => {
    const sought = terms.filter((term) => !cluster.leading.some((word) => content.words[word] === term));
    cluster.shown = cluster.members.filter((name) => holdsAll(name, sought) && inScope(name));
    return cluster.shown.length;
  });
  const all = regionsOf(clusters);
  const regions =
    state.word === null ? all.slice(state.passed) : all.filter(({ word }) => word === state.word);
  return { regions, clusters: regions.flatMap((region) => region.clusters) };
}
