// Keys, and moving the focus with the arrows.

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
