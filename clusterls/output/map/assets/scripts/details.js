// The panel for the chosen class.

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
      element("div.chips", {}, copyButton("Copy path", path), own.map(chip)),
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
