// A class as a link or a row, the lists of classes and findings, and the panel for the chosen class.

/** Plain text, so that it can be selected. In an editor it opens the class, as the name does. */
function place(found) {
  const text = `${found.path}:${found.line}`.split(/(?<=\/)/).map((part, at) => [at && element("wbr"), part]);
  if (!editor) return element("span.place", {}, text);
  return Object.assign(link("a.place", { class: found.id }, text), { tabIndex: -1 });
}

/** The selection stays, so that the text can be copied by hand where a browser refuses. */
function copyButton(node) {
  const onclick = ({ target }) => {
    getSelection().selectAllChildren(node);
    if (document.execCommand("copy")) target.textContent = "Copied";
  };
  return element("button.chip", { onclick }, "Copy path");
}

function findingMark(held) {
  if (!held.length) return null;
  const severity = held.some((finding) => finding.severity === "warning") ? "warning" : "info";
  return element(`i.mark.${severity}`, {
    role: "img",
    ariaLabel: severity,
    title: counted(held.length, "finding"),
  });
}

function classLink(found, marked = searchTerms()[0]) {
  const made = link(
    "a.name",
    { class: found.id },
    highlighted(found.name, marked),
    findingMark(found.findings),
  );
  made.dataset.id = found.id;
  return made;
}

function classRow(found, ...notes) {
  return element("li.row", {}, classLink(found), place(found), notes);
}

const rows = (key, items, draw = classRow) => element("ul.rows", {}, paged(key, 100, items, draw));

function findingNote({ message, suggestion, rule, severity, probability }) {
  return element(
    "div.note",
    {},
    suggestion && element("code.suggestion", {}, `→ ${suggestion}`),
    element("span.message", {}, prose(message)),
    element(
      "small",
      {},
      `${severity} · ${rule}`,
      probability < 1 && ` · ${Math.floor(100 * probability)}% likely`,
    ),
  );
}

const findingRow = (finding) => classRow(finding.declared, findingNote(finding));

function shownFindings() {
  const passing = new Set(shown(findings.map((finding) => finding.declared)));
  return findings.filter((finding) => passing.has(finding.declared));
}

function heading(title, ...lines) {
  return element("div.heading", {}, element("h2", { tabIndex: -1 }, title), lines);
}

function findingsView() {
  const listed = shownFindings();
  return [
    heading(counted(listed.length, "finding"), quiet(prose("The names that `clusterls check` reports."))),
    rows("findings", listed, findingRow),
  ];
}

function classesView() {
  const listed = shown(classes);
  const matching = state.search ? shownFamilies().filter(({ family }) => !family.isRest) : [];
  // Of the names that hold what was typed, the shortest are most like it.
  if (state.search) listed.sort((a, b) => a.name.length - b.name.length);
  return [
    heading(countedClasses(listed.length)),
    element("div.chips", {}, paged("families", 12, matching, familyChip)),
    rows("classes", listed),
  ];
}

function classDetails(found) {
  const namesakes = classes.filter((other) => other.name === found.name && other !== found);
  const relation = (verb, side) =>
    conventions
      .filter((convention) => convention[side].includes(found))
      .map((convention) => element("p", {}, element("b", {}, `${verb} `), conventionLink(convention)));
  const chip = (family) => {
    const change = { view: "", open: family.id, search: "", folder: "", class: found.id };
    return tinted(link("a.chip", change, `${family.id} `, badge(family.members.length)), family);
  };
  const path = place(found);
  const own = [...families.filter((family) => family.exceptions.includes(found)), ...found.families];
  return [
    element(
      "div.identity",
      {},
      element("h2", {}, element("code", {}, found.name), " ", element("small", {}, found.kind)),
      path,
      element("div.chips", {}, copyButton(path), own.map(chip)),
    ),
    element(
      "div.facts",
      {},
      found.findings.map(findingNote),
      relation("Exception to:", "exceptions"),
      relation("Follows:", "followers"),
      section(
        "Others of this name",
        namesakes,
        element("ul.rows", {}, paged("namesakes", 5, namesakes, classRow)),
      ),
    ),
    Object.assign(link("a.close", { class: "" }, "✕"), { ariaLabel: "Close" }),
  ];
}
