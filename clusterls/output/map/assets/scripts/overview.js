// The first page: the families, beside the main conventions, splits and findings.

/** The families with classes that pass the filters, largest first. The classes without one come last. */
function shownFamilies() {
  const terms = searchTerms();
  return families
    .map((family) => ({ family, members: shown(family.members, { terms }) }))
    .filter(({ family, members }) => members.length || shown(family.exceptions, { terms }).length)
    .sort((a, b) => a.family.isRest - b.family.isRest || b.members.length - a.members.length);
}

function familyChip({ family, members }) {
  const mark = findingMark([...members, ...shown(family.exceptions)]);
  return tinted(
    link("a.chip", { view: "", open: family.id }, `${family.id} `, badge(members.length), mark),
    family,
  );
}

/** The first few of a view's items, for the side of the overview. */
function preview(title, view, items, children) {
  const all = link("a.all", { view }, `All ${number(items.length)} ›`);
  return (
    items.length && element("section", { ariaLabel: title }, element("h3", {}, `${title} `, all), children)
  );
}

function previews() {
  const [main, undecided, worst] = [shownConventions(), shownSplits(), shownFindings()];
  const brief = (convention) => conventionCard(convention);
  return element(
    "div.previews",
    {},
    preview("Conventions", "conventions", main, main.slice(0, 5).map(brief)),
    preview("Splits", "splits", undecided, undecided.slice(0, 1).map(splitCard)),
    preview("Findings", "findings", worst, element("ul.rows", {}, worst.slice(0, 2).map(findingRow))),
  );
}

function nestedProjectsNote() {
  const folders = content.nestedProjects.map((folder) => [" ", element("code", {}, `${folder}/`)]);
  return folders.length && quiet("Left out, as projects of their own:", folders);
}

function overview() {
  if (state.search) return classesView();
  const listed = shownFamilies();
  if (!listed.length) return heading("No classes were found here", nestedProjectsNote());
  const named = listed.filter(({ family }) => !family.isRest);
  if (!named.length) {
    const reason = quiet("A family is three or more names that end in the same word.");
    return [
      heading("No families here", reason, nestedProjectsNote()),
      rows("classes", shown(classes), notedRow),
    ];
  }
  const [tiles, small] = treemap(named);
  const about = "Classes by the word that their names end or start with. Area is the number of classes.";
  return element(
    "div.overview",
    {},
    element(
      "div",
      {},
      heading("Families", quiet(about), nestedProjectsNote()),
      tiles,
      small.length && element("h3", {}, "Smaller families"),
      element("div.chips", {}, paged("families", 30, small, familyChip)),
      element("div.chips.rest", {}, listed.slice(named.length).map(familyChip)),
    ),
    previews(),
  );
}
