// The tabs, and drawing the view that the state asks for.

const [view, details, search] = ["view", "details", "search"].map(byId);

const VIEWS = new Map([
  ["", { title: "Families", draw: overview, items: families, drawItem: familyView }],
  [
    "conventions",
    {
      title: "Conventions",
      draw: conventionsView,
      listed: shownConventions,
      items: conventions,
      drawItem: conventionView,
    },
  ],
  ["splits", { title: "Splits", draw: splitsView, listed: shownSplits, items: splits, drawItem: splitView }],
  ["findings", { title: "Findings", draw: findingsView, listed: shownFindings }],
  ["classes", { title: "Classes", draw: classesView, listed: () => shown(classes) }],
  ["folders", { title: "Folders", draw: foldersView }],
]);

function tab([key, { title, listed }]) {
  const made = link("a", { view: key, open: "" }, title, listed && [" ", badge(listed().length)]);
  made.ariaCurrent = key === state.view ? "page" : null;
  return made;
}

/** The way up from an open item, and the filters, each with a way to lift it. */
function trail(current) {
  const filter = (key, title) =>
    state[key] &&
    Object.assign(link("a.chip.filter", { [key]: "" }, `${title} ✕`), { title: `Clear the ${key}` });
  const everywhere = state.search ? { open: "", folder: "" } : { folder: "" };
  const isNarrowed = state.search ? state.folder || state.open : state.folder && state.open;
  const steps = [
    state.open && link("a.up", { open: "" }, `‹ ${current.title}`),
    filter("folder", `${state.folder}/`),
    filter("search", `“${state.search}”`),
    isNarrowed && link("a.everywhere", everywhere, "Find in the whole project"),
  ];
  return steps.some(Boolean) && element("nav.trail", { ariaLabel: "Filters" }, steps);
}

function drawView() {
  const current = VIEWS.get(state.view);
  const item = current?.items?.find(({ id }) => id === state.open);
  fill(byId("tabs"), [...VIEWS].map(tab));
  // An address may outlive what it names, once the map has been written again.
  if (!current || (state.open && !item)) {
    fill(view, heading("This map has no such page", link("a", BLANK, "Go to the overview")));
  } else {
    fill(view, trail(current), item ? current.drawItem(item) : current.draw());
  }
}

/** Choosing a class leaves the view's elements as they are. */
function draw(hasViewChanged) {
  document.body.dataset.theme = state.theme;
  if (search.value !== state.search) search.value = state.search;
  if (hasViewChanged) drawView();
  const found = classById.get(state.class);
  details.hidden = !found;
  fill(details, found && classDetails(found));
  for (const node of view.querySelectorAll("[data-id]"))
    node.ariaCurrent = node.dataset.id === state.class ? "true" : null;
}
