// A class as a link or a row, and the list of all classes.

/** Plain text, so that it can be selected. In an editor it opens the class, as the name does. */
function place(found) {
  const text = `${found.path}:${found.line}`.split(/(?<=\/)/).map((part, at) => [at && element("wbr"), part]);
  if (!editor) return element("span.place", {}, text);
  return Object.assign(link("a.place", { class: found.id }, text), { tabIndex: -1 });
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

/** A few of the classes in a line, and how many more there are. */
function namesLine(selector, title, listed, count) {
  const links = sampleOf(listed, count).map((found) => [" ", classLink(found)]);
  const rest = listed.length > count && element("small", {}, ` and ${number(listed.length - count)} more`);
  return listed.length && element(`p.names${selector}`, {}, element("small", {}, title), links, rest);
}
