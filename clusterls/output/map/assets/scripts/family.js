// One family's page: its conventions, exceptions, close names and classes.

/** Each is a search within the family. */
function wordChips(family) {
  return family.words
    .map((word) => [word, shown(family.members, { terms: [word] }).length])
    .filter(([, count]) => count)
    .sort((a, b) => b[1] - a[1])
    .map(([word, count]) => link("a.chip", { search: word }, `${word} `, badge(count)));
}

/** Says why: by its finding, or else by its convention where the family has several. */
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
  const card = (convention) => conventionCard(convention, conventionExamples(convention));
  const words = wordChips(family);
  const names = new Set(members.map((found) => found.name)).size;
  const size = countedClasses(members.length) + (names < members.length ? `, ${counted(names, "name")}` : "");
  const page = element(
    "div.family",
    {},
    heading(
      [`${family.id} `, element("small", {}, size)],
      family.isRest && quiet("Names of one word, and those whose last word is too rare to make a family."),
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
