// The first page: the families, beside the main conventions, splits and findings.

/** The families with classes that pass the filters, largest first. The classes without one come last. */
function shownFamilies() {
  const terms = searchTerms();
  return families
    .map((family) => ({ family, members: shown(family.members, { terms }) }))
    .filter(({ members }) => members.length)
    .sort((a, b) => a.family.isRest - b.family.isRest || b.members.length - a.members.length);
}

function familyChip({ family, members }) {
  const mark = findingMark(members.flatMap((found) => found.findings));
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

function overview() {
  if (state.search) return classesView();
  const listed = shownFamilies();
  if (!listed.length) return heading("No classes were found here");
  // Only an estimate: the flex boxes stretch to whatever room the style sheet gives them.
  const [width, height] = [Math.max(340, Math.min(innerWidth * 0.68, 1000)), 540];
  const large = legible(
    listed.filter(({ family }) => !family.isRest),
    width * height,
  );
  const small = listed.slice(large.length).filter(({ family }) => !family.isRest);
  const rest = listed.filter(({ family }) => family.isRest);
  const [main, worst] = [shownConventions(), shownFindings()];
  const brief = (convention) => conventionCard(convention, { examples: 0, exceptions: 0 });
  return element(
    "div.overview",
    {},
    element(
      "div",
      {},
      heading(
        "Families",
        quiet("Classes by the word that their names end or start with. Area is the number of classes."),
      ),
      large.length && element("div.treemap", {}, treemap(large, width, height)),
      small.length && element("h3", {}, "Smaller families"),
      element("div.chips", {}, paged("families", 30, small, familyChip)),
      element("div.chips.rest", {}, rest.map(familyChip)),
    ),
    element(
      "div.previews",
      {},
      preview("Conventions", "conventions", main, main.slice(0, 5).map(brief)),
      preview("Findings", "findings", worst, element("ul.rows", {}, worst.slice(0, 3).map(findingRow))),
    ),
  );
}
