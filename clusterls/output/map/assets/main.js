// Drawing the state, keeping the reader's place, and the keyboard.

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

const stops = (area = view) =>
  [...area.querySelectorAll("a, button, input")].filter((node) => node.tabIndex >= 0);
let lastFocused = null;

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

/** Draws `next`. A page that was seen before comes back as it was left: scrolled, and with its link focused. */
function show(next) {
  const [before, active] = [state, document.activeElement];
  const differs = (key) => next[key] !== before[key];
  const isNewPage = pageOf(next) !== pageOf(before);
  const isInDetails = !isNewPage && (differs("class") || details.contains(active));
  places.set(pageOf(before), { more: before.more, scroll: scrollY, focus: stops().indexOf(lastFocused) });
  state = next;
  draw(isNewPage || ["threshold", "more", "theme"].some(differs));

  const { scroll = 0, focus } = places.get(pageOf(state)) ?? {};
  scrollTo(0, scroll);
  lastFocused = stops()[focus];
  if (isNewPage || differs("class")) revealChosen();
  if (active.id === "theme" || (active === search && differs("search"))) return;
  const target = isInDetails && !details.hidden ? details : (lastFocused ?? view.querySelector("h2"));
  target.focus({ preventScroll: true });
}

function revealChosen() {
  const links = [...view.querySelectorAll("[aria-current]")];
  if (!links.length) return;
  if (!links.includes(lastFocused)) lastFocused = links[0];
  lastFocused.scrollIntoView({ block: "nearest" });
}

function goUp() {
  const innermost = ["class", "open", "search", "folder", "view"].find((key) => state[key]);
  if (innermost) go({ [innermost]: "" });
}

/** Moves the focus to the nearest link in a direction. From the chosen class, it goes on from its row. */
function moveFocus(right, down) {
  const current = details.contains(document.activeElement) ? lastFocused : document.activeElement;
  const others = stops(current?.closest("#tabs") && right ? byId("tabs") : view);
  const isInSight = (node) => node.getBoundingClientRect().top >= 0 && !node.closest(".trail");
  if (!current?.matches("a, button")) return others.find(isInSight)?.focus();
  const from = current.getBoundingClientRect();
  const cost = (node) => {
    const to = node.getBoundingClientRect();
    const gaps = {
      x: [to.left - from.right, from.left - to.right],
      y: [to.top - from.bottom, from.top - to.bottom],
    };
    const [along, aside] = right ? [gaps.x, gaps.y] : [gaps.y, gaps.x];
    const ahead = along[right + down > 0 ? 0 : 1];
    const drift = Math.abs(right ? to.top - from.top : to.left - from.left);
    return ahead < -1 ? Infinity : ahead + 3 * Math.max(-1, ...aside) + drift / 1000;
  };
  const costs = others.map(cost);
  const least = costs.reduce((a, b) => Math.min(a, b), Infinity);
  if (least < Infinity) others[costs.indexOf(least)].focus();
}

function nudgeThreshold(steps) {
  const slider = byId("threshold");
  slider?.stepUp(steps);
  slider?.onchange();
}

const firstResult = () => view.querySelector(".sentence, .row .name");
const KEYS = new Map([
  ["/", () => search.select()],
  ["[", () => nudgeThreshold(-1)],
  ["]", () => nudgeThreshold(1)],
  ["Escape", goUp],
  ["ArrowLeft", () => moveFocus(-1, 0)],
  ["ArrowRight", () => moveFocus(1, 0)],
  ["ArrowUp", () => moveFocus(0, -1)],
  ["ArrowDown", () => moveFocus(0, 1)],
]);
const SEARCH_KEYS = new Map([
  ["Escape", () => (search.blur(), go({ search: "" }))],
  ["Enter", () => (firstResult()?.focus(), firstResult()?.click())],
  ["ArrowDown", () => firstResult()?.focus()],
]);

addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isArrow = key.startsWith("Arrow");
  // Some keyboards type brackets with Alt or AltGr, so only arrows yield to Alt. With Shift they select text.
  const isShortcut =
    event.metaKey || (event.ctrlKey && !event.altKey) || (isArrow && (event.altKey || event.shiftKey));
  const action = (target === search ? SEARCH_KEYS : KEYS).get(key);
  if (!action || isShortcut || event.isComposing || (isArrow && target.id === "threshold")) return;
  event.preventDefault();
  action();
});

// Safari does not focus a link that is clicked.
for (const type of ["focusin", "pointerdown"]) {
  view.addEventListener(
    type,
    ({ target }) => (lastFocused = target.closest("a, button, input") ?? lastFocused),
  );
}
search.oninput = () =>
  go({ search: search.value, open: "" }, { replaces: Boolean(state.search && !state.open) });
byId("theme").hidden = editor !== null;
byId("theme").onclick = () => {
  const isDark = getComputedStyle(document.body).colorScheme === "dark";
  go({ theme: isDark ? "light" : "dark" }, { replaces: true });
};
byId("summary").textContent = `${countedClasses(classes.length)} in ${counted(content.files.length, "file")}`;
history.scrollRestoration = "manual";
addEventListener("popstate", () => show(stateInAddress()));
draw(true);
revealChosen();
