// What each folder holds. Choosing one narrows every view to it.

/** The folder below the chosen one that holds `found`, if it does not lie right in the chosen one. */
function subfolderOf(found, above) {
  const end = found.path.indexOf("/", above ? above.length + 1 : 0);
  return end < 0 ? "" : found.path.slice(0, end);
}

/** Skips folders that hold nothing but another, as in `src/main/java`. */
function deepestCommon(folder, held) {
  const below = subfolderOf(held[0], folder);
  return below && held.every((found) => inFolder(found, below)) ? deepestCommon(below, held) : folder;
}

/** The three families with most of the classes that a folder holds. */
function mainFamilies(folder, held) {
  const memberships = held.flatMap((found) => found.families).filter((family) => !family.isRest);
  const chip = ([family, { length }]) =>
    tinted(link("a.chip", { view: "", open: family.id, folder }, `${family.id} `, badge(length)), family);
  const counts = [...Map.groupBy(memberships, (family) => family)].sort((a, b) => b[1].length - a[1].length);
  return element("div.chips", {}, counts.slice(0, 3).map(chip));
}

function folderRow([folder, held], largest) {
  const path = deepestCommon(folder, held);
  const title = `${path.slice(state.folder ? state.folder.length + 1 : 0)}/`;
  return element(
    "li.row.folder",
    {},
    link("a.name", { folder: path }, title, findingMark(held)),
    element("span.agreement", {}, meter(held.length / largest), badge(held.length)),
    mainFamilies(path, held),
  );
}

function foldersView() {
  const listed = shown(classes);
  const groups = Map.groupBy(listed, (found) => subfolderOf(found, state.folder));
  const direct = groups.get("") ?? [];
  const folders = [...groups].filter(([folder]) => folder).sort((a, b) => b[1].length - a[1].length);
  return [
    heading(
      [
        `${state.folder ? `${state.folder}/` : "Folders"} `,
        element("small", {}, countedClasses(listed.length)),
      ],
      quiet("Choosing a folder narrows every view to it."),
    ),
    rows("folders", folders, (entry) => folderRow(entry, folders[0][1].length)),
    section("Directly in this folder", direct, rows("classes", direct)),
  ];
}
