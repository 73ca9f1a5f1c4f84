// Redrawing what a change touches, the controls, the theme and the keyboard.

const stage = byId("stage");
const drawn = {};

/** Draws a part again only if what it depends on has changed, so that scrolling and focus survive. */
function refresh(part, inputs, draw) {
  const key = JSON.stringify(inputs);
  if (drawn[part] !== key) draw();
  drawn[part] = key;
}

function render() {
  const focused = document.activeElement;
  const home = focused.closest("#list, #tabs") ?? stage;
  const view = clusterView() ?? regionsView();
  const { threshold, folder, query, word, passed, tab } = state;
  const outside = [threshold, folder, query, word, passed];
  const inputs = view.whole ? [outside, view.whole.members[0].id, view.whole.members.length] : outside;
  drawControls(view);
  refresh("stage", [inputs, stage.offsetWidth, stage.offsetHeight], () => {
    stage.className = view.whole ? "scrolls" : "";
    (view.whole ? drawCluster : drawOverview)(stage, view);
    stage.scrollTop = 0;
  });
  const lists = listsOf(view);
  refresh("tabs", [inputs, tab, state.keepsFindings], () =>
    byId("tabs").replaceChildren(...Object.entries(lists).map(tabElement)),
  );
  refresh("list", [tab === "findings" && state.keepsFindings ? outside : inputs, tab], () =>
    drawList(lists[tab]),
  );
  refresh("selection", [drawn.stage, drawn.list, state.selected], showSelection);
  if (!focused.isConnected) {
    const successor =
      home === stage ? null : (byId(focused.id) ?? home.querySelector("[aria-current], button"));
    (successor ?? stage).focus({ preventScroll: true });
  }
}

function showSelection() {
  for (const chart of stage.querySelectorAll(".chart")) chart.dispatchEvent(new Event("reselect"));
  for (const node of document.querySelectorAll("[data-name]")) {
    node.ariaCurrent = node.dataset.name === state.selected ? "true" : null;
  }
  stage.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  const row = byId("list").querySelector("[aria-current]");
  if (row && !byId("list").contains(document.activeElement)) {
    byId("list").scrollTop = row.offsetTop - byId("list").clientHeight / 3;
  }
}

function drawControls({ whole }) {
  const clusters = projectClusters();
  const alone = clusters.filter(({ members }) => members.length === 1).length;
  byId("summary").textContent =
    `${counted(classes.length, "class")} · ${counted(names.length, "name")} in ` +
    `${counted(clusters.length, "cluster")}, ${number(alone)} alone`;
  if (byId("search").value !== state.query) byId("search").value = state.query;
  byId("threshold").value = state.threshold;
  Object.assign(byId("reset"), {
    textContent: state.threshold.toFixed(2),
    disabled: state.threshold === content.threshold,
    title: `Back to ${content.threshold}`,
  });
  byId("legend").textContent = whole
    ? "Each name is joined to its nearest. Highlighted: what it shares with the name it hangs from."
    : "Names by their ending. A solid tile is a cluster, sized by its members; names on pale tiles stand alone.";

  const steps = [
    ["All names", OVERVIEW],
    state.passed && ["rarer endings", { word: null, opened: null }],
    state.word !== null && [regionTitle(state.word), { opened: null }],
    whole && [whole.title, {}],
  ].filter(Boolean);
  const step = ([title, target], at) =>
    element("button.step", { onclick: () => navigate(target), disabled: at === steps.length - 1 }, title);
  const filter = (key, title) =>
    state[key] &&
    element(
      "button.chip.primary",
      { onclick: () => navigate({ [key]: "" }), title: "Remove this filter" },
      `${title} ✕`,
    );
  const filters = [filter("folder", `${state.folder}/`), !whole && filter("query", `“${state.query}”`)];
  byId("trail").replaceChildren(...steps.map(step), ...filters.filter(Boolean));
}

function goBack() {
  if (state.opened !== null) navigate({ opened: null });
  else if (state.word !== null) navigate({ word: null });
  else if (state.passed) navigate({ passed: 0 });
  else if (state.query) navigate({ query: "" });
  else if (state.folder) navigate({ folder: "" });
}

/** Moves the focus to the nearest button in a direction, within the map or the lists. */
function moveFocus([right, down]) {
  const current = document.activeElement;
  const area = current.closest("aside") ?? stage;
  const others = [...area.querySelectorAll("button")].filter((button) => button !== current);
  if (!current.matches("button") || !area.contains(current)) {
    return (area.querySelector("[aria-current], .tile") ?? others[0])?.focus();
  }
  const from = current.getBoundingClientRect();
  const cost = (button) => {
    const to = button.getBoundingClientRect();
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
  const least = d3.min(costs);
  if (least < Infinity) others[costs.indexOf(least)].focus();
}

function nudgeThreshold(percent) {
  const threshold = (Math.round(state.threshold * 100) + percent) / 100;
  update({ threshold: Math.max(0, Math.min(content.loosestThreshold, threshold)) });
}

const KEYS = {
  "/": () => byId("search").select(),
  "[": () => nudgeThreshold(-1),
  "]": () => nudgeThreshold(1),
  Escape: goBack,
  ArrowLeft: () => moveFocus([-1, 0]),
  ArrowRight: () => moveFocus([1, 0]),
  ArrowUp: () => moveFocus([0, -1]),
  ArrowDown: () => moveFocus([0, 1]),
};
const SEARCH_KEYS = {
  Escape: () => {
    update({ query: "" });
    stage.focus();
  },
  Enter: () => byId("list").querySelector(".row")?.click(),
  ArrowDown: () => byId("list").querySelector(".row")?.focus(),
};

function onKey(event) {
  const { target, key } = event;
  const isArrow = key.startsWith("Arrow");
  // Some keyboards type brackets with Alt or AltGr, so only arrows yield to Alt.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && isArrow);
  const action = (target.id === "search" ? SEARCH_KEYS : KEYS)[key];
  if (!action || isShortcut || event.isComposing || (isArrow && target.id === "threshold")) return;
  event.preventDefault();
  action();
}

function toggleTheme() {
  const isDark = getComputedStyle(document.body).colorScheme === "dark";
  document.body.dataset.theme = isDark ? "light" : "dark";
}

byId("threshold").max = content.loosestThreshold;
byId("threshold").oninput = ({ target }) => update({ threshold: target.valueAsNumber });
byId("reset").onclick = () => update({ threshold: content.threshold });
byId("search").oninput = ({ target }) => update({ ...OVERVIEW, query: target.value, tab: "classes" });
for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, ({ target }) => pointAt(target.closest?.(".row")?.dataset.name));
}
byId("theme").onclick = toggleTheme;
byId("theme").hidden = editor !== null;
addEventListener("keydown", onKey);
addEventListener("popstate", (event) => update(event.state ?? INITIAL));
changes.addEventListener("change", render);
render();
new ResizeObserver(render).observe(stage);
