// The page's whole state, which is kept in its address, and the links that change it.

/** Every value is a string, and an empty one is left out of the address. */
const BLANK = {
  view: "",
  // The family, convention or split that is open in the view.
  open: "",
  folder: "",
  search: "",
  threshold: "",
  // The lists that "Show more" has lengthened, once for each press.
  more: "",
  class: "",
  theme: "",
};
let state = stateInAddress();

/** Where the reader last was on each page: `{more, scroll, focus}`. */
const places = new Map();
const pageOf = ({ view, open, folder, search }) => JSON.stringify([view, open, folder, search]);

function stateInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(Object.keys(BLANK).map((key) => [key, given.get(key) ?? ""]));
}

function addressOf(wanted) {
  const given = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value));
  return `#${given}`.replaceAll("%2F", "/").replaceAll("%3A", ":");
}

/** The state after `change`. A cut belongs to its family, and a chosen class to its page. */
function stateAfter(change) {
  const next = { ...state, ...change };
  if (pageOf(next) === pageOf(state)) return next;
  const threshold = next.open === state.open ? state.threshold : "";
  return { ...next, threshold, class: "", more: places.get(pageOf(next))?.more ?? "", ...change };
}

/** Back undoes the step unless it `replaces` the last. An editor's panel has no address of its own. */
function go(change, { replaces = false } = {}) {
  const next = stateAfter(change);
  const address = addressOf(next);
  if (!editor && address !== addressOf(state))
    history[replaces ? "replaceState" : "pushState"](null, "", address);
  show(next);
}

/** A real link, so that it can be copied or opened in another tab. */
function link(selector, change, ...children) {
  const onclick = (event) => {
    if (!editor && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    // VS Code would otherwise follow the link itself.
    event.stopPropagation();
    if (change.class && !change.open) openInEditor(classById.get(change.class));
    go(change);
  };
  return element(selector, { href: addressOf(stateAfter(change)), onclick }, children);
}
