// The findings, classes and folders of whatever is in view.

const ROWS_AT_ONCE = 100;

/** Each tab's title, count and a function that builds its rows. */
function listsOf({ clusters, whole }) {
  const members = shownIn(clusters);
  const ordered = whole && !state.query ? members : byRelevance(members);
  const shown = ordered.flatMap((name) => name.classes).filter(inFolder);
  const findings = findingsIn(whole && state.keepsFindings ? shownIn(regionsView().clusters) : members).sort(
    (a, b) => (b.severity === "warning") - (a.severity === "warning") || a.declaration - b.declaration,
  );
  // A name that paging would hide comes first.
  const isSelected = ({ name }) => name.text === state.selected;
  if (whole && shown.findLastIndex(isSelected) >= ROWS_AT_ONCE)
    shown.sort((a, b) => isSelected(b) - isSelected(a));
  const rows = (items, row) => paged(items, row, ROWS_AT_ONCE);
  return {
    findings: { title: "Findings", count: findings.length, rows: () => rows(findings, findingRow) },
    classes: { title: "Classes", count: shown.length, rows: () => rows(shown, classRow) },
    folders: { title: "Folders", rows: () => [folderUpRow(), ...rows(subfolders(shown), folderRow)] },
  };
}

function drawList({ title, rows }) {
  const listed = rows().filter(Boolean);
  const list = byId("list");
  list.replaceChildren(...(listed.length ? listed : [element("p.empty", {}, `No ${state.tab} here.`)]));
  Object.assign(list, { ariaLabel: title, scrollTop: 0 });
}

/** Alphabetical. In a search, the names that the query covers most of lead. */
function byRelevance(members) {
  const terms = searchTerms();
  const rank = (name) => (!terms.length ? 0 : holdsAll(name, terms) ? name.text.length : 1e9);
  const ranked = members.map((name) => ({ name, rank: rank(name) }));
  return ranked.sort((a, b) => a.rank - b.rank || a.name.id - b.name.id).map(({ name }) => name);
}

function tabElement([tab, { title, count }]) {
  return element(
    "button",
    { id: `tab-${tab}`, role: "tab", ariaSelected: tab === state.tab, onclick: () => update({ tab }) },
    `${title} `,
    count !== undefined && element("small", {}, number(count)),
  );
}

function declarationRow(declared, heading, findings, change) {
  const { path, line, name } = declared;
  const cut = path.lastIndexOf("/") + 1;
  const where = element(
    "span.place",
    { title: `${path}:${line}` },
    element("span", {}, path.slice(0, cut)),
    element("span", {}, `${path.slice(cut)}:${line}`),
  );
  const made = element(
    "button.row",
    { onclick: () => openClass(declared, change) },
    element("span.line", {}, heading),
    findings.map(findingText),
    where,
  );
  made.dataset.name = name.text;
  return made;
}

function classRow(declared) {
  const { name, kind, findings } = declared;
  const [term = ""] = searchTerms();
  const text = element("code", {}, highlighted(name.text, term, name.lower.indexOf(term)));
  const heading = [findingMark(findings), text, kind !== "class" && element("small", {}, kind)];
  return declarationRow(declared, heading, findings);
}

function findingRow(finding) {
  const heading = [findingMark([finding]), element("code", {}, finding.declared.name.text)];
  return declarationRow(finding.declared, heading, [finding], { tab: "findings", keepsFindings: true });
}

function findingText({ message, suggestion, rule }) {
  // The row already shows the name and the suggestion that a message opens with.
  const reason = message.split(`\`${suggestion}\`: `).at(-1);
  const parts = reason.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
  return element(
    "span.finding",
    {},
    suggestion && element("code.suggestion", {}, `→ ${suggestion}`),
    element("span", {}, parts, " ", element("small", {}, rule)),
  );
}

/** The folders just below the chosen one, fullest first. A folder that holds only another is skipped. */
function subfolders(shown) {
  const start = state.folder ? state.folder.length + 1 : 0;
  const byFolder = new Map();
  for (const declared of shown) {
    const end = declared.path.indexOf("/", start);
    if (end >= 0) collect(byFolder, declared.path.slice(0, end), declared);
  }
  const folders = [...byFolder].map(([folder, held]) => {
    for (let end; (end = held[0].path.indexOf("/", folder.length + 1)) >= 0;) {
      const deeper = held[0].path.slice(0, end + 1);
      if (!held.every(({ path }) => path.startsWith(deeper))) break;
      folder = deeper.slice(0, -1);
    }
    return { folder, label: folder.slice(start), held, share: held.length / shown.length };
  });
  return folders.sort((a, b) => b.share - a.share || d3.ascending(a.folder, b.folder));
}

function folderRow({ folder, label, held, share }) {
  const made = element(
    "button.row.folder",
    { onclick: () => navigate({ folder }) },
    element("span", {}, `${label}/`),
    findingMark(held.flatMap((declared) => declared.findings)),
    element("small", {}, number(held.length)),
  );
  made.style.setProperty("--share", `${100 * share}%`);
  return made;
}

function folderUpRow() {
  const folder = state.folder.split("/").slice(0, -1).join("/");
  const label = `↑ ${folder ? `${folder}/` : "All folders"}`;
  return state.folder && element("button.row.folder", { onclick: () => navigate({ folder }) }, label);
}
