// Going from one state to the next without losing the reader's scroll position or focus.

const stops = (area = view) =>
  [...area.querySelectorAll("a, button, input")].filter((node) => node.tabIndex >= 0);
let lastFocused = null;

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

// Safari does not focus a link that is clicked.
for (const type of ["focusin", "pointerdown"]) {
  view.addEventListener(
    type,
    ({ target }) => (lastFocused = target.closest("a, button, input") ?? lastFocused),
  );
}
