// A class as a link or a row, and the list of all classes.

/** Plain text, so that it can be selected. In an editor it opens the class, as the name does. */
function place(found) {
  const text = `${found.path}:${found.line}`.split(/(?<=\/)/).map((part, at) => [at && element("wbr"), part]);
  if (!editor) return element("span.place", {}, text);
  return Object.assign(link("a.place", { class: found.id }, text), { tabIndex: -1 });
}

function classLink(found, marked = searchTerms()[0]) {
  const made = link("a.name", { class: found.id }, highlighted(found.name, marked), findingMark([found]));
  made.dataset.id = found.id;
  return made;
}

function classRow(found, ...notes) {
  return element("li.row", {}, classLink(found), place(found), notes);
}

function classesView() {
  // Of the names that hold what was typed, the shortest are most like it.
  const listed = state.search ? shortestFirst(shown(classes)) : shown(classes);
  const matching = state.search ? shownFamilies().filter(({ family }) => !family.isRest) : [];
  return [
    heading(countedClasses(listed.length)),
    element("div.chips", {}, paged("families", 12, matching, familyChip)),
    rows("classes", listed),
  ];
}

const distinctNames = (listed) =>
  [...Map.groupBy(listed, (found) => found.name).values()].map(([one]) => one);
const shortestFirst = (listed) => listed.toSorted((a, b) => a.name.length - b.name.length);

function namesLine(selector, title, listed, ...after) {
  const links = listed.map((found) => [" ", classLink(found)]);
  return (
    listed.length && element(selector, {}, element("small", {}, title), element("span", {}, links, after))
  );
}

const examplesLine = (listed) => namesLine("p.names", "Such as", distinctNames(listed).slice(0, 2));
