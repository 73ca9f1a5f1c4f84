// The overview, where a family's area is in proportion to its classes, and one family's page.

const SMALLEST_TILE = 6500;
const LEAST_TILES = 4;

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

function tile({ family, members }, area) {
  const exceptions = shown(family.exceptions).length;
  const sample = sampleOf([...new Set(members.map((found) => found.name))], Math.ceil(area / 3000));
  const mark = findingMark(members.flatMap((found) => found.findings));
  const made = link(
    "a.tile",
    { open: family.id },
    element("b", {}, family.id),
    element(
      "p",
      {},
      badge(members.length),
      mark,
      exceptions && element("small", {}, counted(exceptions, "exception")),
    ),
    element(
      "span.sample",
      { ariaHidden: true },
      sample.sort().map((name) => element("span", {}, name)),
    ),
  );
  return tinted(styled(made, { letters: family.id.length + 1, weight: members.length }), family);
}

/** A squarified treemap, as nested flex boxes: one strip along the shorter side, then the rest. */
function treemap(items, width, height) {
  const sizes = items.map(({ members }) => members.length);
  const total = sum(sizes);
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  const worstShape = (count) => {
    const held = sum(sizes.slice(0, count));
    const shapes = [sizes[0], sizes[count - 1]].map(
      (size) => (long * held) / total / ((short * size) / held),
    );
    return Math.max(...shapes.flatMap((shape) => [shape, 1 / shape]));
  };
  let count = 1;
  while (count < items.length && worstShape(count + 1) <= worstShape(count)) count++;
  const held = sum(sizes.slice(0, count));
  const left = 1 - held / total;
  const [along, across] = width >= height ? ["div.wide", "div.tall"] : ["div.tall", "div.wide"];
  const tiles = items
    .slice(0, count)
    .map((item) => tile(item, (width * height * item.members.length) / total));
  const [restWidth, restHeight] = width >= height ? [width * left, height] : [width, height * left];
  const rest = left > 0 && treemap(items.slice(count), restWidth, restHeight);
  return styled(element(along, {}, styled(element(across, {}, tiles), { weight: held }), rest), {
    weight: total,
  });
}

/** As many of the largest families as can share `area` and still be read. */
function legible(items, area) {
  let total = 0;
  const end = items.findIndex(({ members }, rank) => {
    total += members.length;
    return rank >= LEAST_TILES && (area * members.length) / total < SMALLEST_TILE;
  });
  return end < 0 ? items : items.slice(0, end);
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

/** Each is a search within the family. */
function wordChips(family) {
  return family.words
    .map((word) => [word, shown(family.members, { terms: [word] }).length])
    .filter(([, count]) => count)
    .sort((a, b) => b[1] - a[1])
    .map(([word, count]) => link("a.chip", { search: word }, `${word} `, badge(count)));
}

function exceptionRow(found, family) {
  const broken = family.conventions.filter((convention) => convention.exceptions.includes(found));
  const reasons = broken.map((convention) =>
    element("div.note", {}, element("span", {}, prose(convention.sentence))),
  );
  return classRow(
    found,
    found.findings.length ? found.findings.map(findingNote) : family.conventions.length > 1 && reasons,
  );
}

function familyView(family) {
  const [members, exceptions] = [shown(family.members), shown(family.exceptions)];
  const held = family.conventions.filter(
    ({ followers, exceptions }) => inScope([...followers, ...exceptions]).length,
  );
  const card = (convention) => conventionCard(convention, { exceptions: 0 });
  const words = wordChips(family);
  const names = new Set(members.map((found) => found.name)).size;
  const size = countedClasses(members.length) + (names < members.length ? `, ${counted(names, "name")}` : "");
  const page = element(
    "div.family",
    {},
    heading(
      [`${family.id} `, element("small", {}, size)],
      words.length && element("div.chips.words", {}, element("small", {}, "Names with"), words),
    ),
    element(
      "div.rules",
      {},
      section("Conventions", held, element("div.cards", {}, paged("conventions", 3, held, card))),
      section(
        "Exceptions",
        exceptions,
        element(
          "ul.rows",
          {},
          paged("exceptions", 10, exceptions, (found) => exceptionRow(found, family)),
        ),
      ),
    ),
    forestSection(family, [...members, ...exceptions]),
    section("Classes", members, rows("classes", members)),
  );
  return tinted(page, family);
}
