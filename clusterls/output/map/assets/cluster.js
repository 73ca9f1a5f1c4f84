// An opened cluster: its label counts, and the trees that it falls into at the slider's threshold.

const CARD_MARGIN = 30;
const ENLARGED = 1.5;

function drawCluster(stage, { whole, clusters }) {
  const groups = clusters.filter(({ members }) => members.length > 1);
  const alone = clusters.slice(groups.length).map(({ members }) => members[0]);
  const widthOf = nameRuler();
  const room = stage.clientWidth - CARD_MARGIN;
  const card = (cluster) => {
    const { members } = cluster;
    const height = Math.max(320, Math.min(stage.clientHeight - 150, 300 + 4 * members.length));
    const tree =
      members.length > READABLE_TREE
        ? starChart(members, [room, height], widthOf)
        : writtenTree(members, room, widthOf);
    // A small tree with the page to itself is enlarged.
    if (clusters.length === 1 && ENLARGED * parseFloat(tree.style.width) <= room) tree.style.zoom = ENLARGED;
    return tinted(cardElement(clusters.length > 1 && cluster.title, members, tree), cluster.ending);
  };
  const loneNames = element(
    "div.chips",
    {},
    paged(alone, (name) => nameButton(name), 200),
  );
  const page = element(
    "div.opened",
    {},
    element(
      "div.introduction",
      {},
      element("h2", {}, whole.title),
      element("p", {}, cutSummary(whole, groups, alone)),
      groups[0]?.members.length > READABLE_TREE && splitButton(whole),
    ),
    element("div.chips.counts", { role: "group", ariaLabel: "Label counts" }, labelCounts(whole)),
    element(
      "div.cards",
      {},
      paged(groups, card, 40),
      alone.length && cardElement(clusters.length > 1 && "alone", alone, loneNames),
    ),
    clusters.length === 1 && [nearestNames(whole), siblingClusters(whole)],
  );
  stage.replaceChildren(tinted(page, whole.ending));
}

function cardElement(title, members, body) {
  const heading = title && element("h3", {}, `${title} `, element("small", {}, number(members.length)));
  return element("section.card", {}, heading, body);
}

function cutSummary({ members }, groups, alone) {
  if (members.length === 1) return "No other name is within the threshold.";
  const size = counted(members.length, "name");
  if (groups.length === 1 && !alone.length) return `${size} in one tree`;
  return `${size}, cut into ${counted(groups.length, "group")} and ${number(alone.length)} alone`;
}

function nearbySection(title, items, render) {
  const chips = element("div.chips", {}, paged(items, render, 24));
  return items.length && element("section.nearby", {}, element("h3", {}, title), chips);
}

/** The names that a looser threshold would join first. */
function nearestNames({ members }) {
  const outward = members.flatMap((name) => name.links).filter((link) => link.distance > state.threshold);
  return nearbySection(
    "Just beyond the threshold",
    outward.sort((a, b) => a.distance - b.distance),
    (link) => {
      const made = nameButton(link.to, link);
      made.append(" ", element("small", {}, link.distance.toFixed(2)));
      return made;
    },
  );
}

function siblingClusters(whole) {
  const isSibling = ({ ending, members }) =>
    ending === whole.ending && ending !== NO_WORD && members.length > 1 && members[0] !== whole.members[0];
  const chip = ({ title, members }) =>
    element(
      "button.chip",
      { onclick: () => openCluster(members[0]), title: sampleOf(members, 6).join("\n") },
      `${title} `,
      element("small", {}, number(members.length)),
    );
  return nearbySection(
    `Other clusters that end in “${regionTitle(whole.ending)}”`,
    projectClusters().filter(isSibling),
    chip,
  );
}

/** Tightens the threshold just until every tree can be written out. */
function splitButton({ members }) {
  const onclick = () => {
    let percent = Math.floor(state.threshold * 100);
    while (treesOf(members, percent / 100)[0].length > READABLE_TREE) percent--;
    navigate({ threshold: percent / 100 });
  };
  return element("button.chip.primary", { onclick }, "Cut into readable groups");
}

function labelCounts({ labels, members }) {
  const chip = ([word, count]) => {
    const label = content.words[word];
    const onclick = () => navigate({ ...OVERVIEW, query: label });
    const made = element(
      "button.chip.label",
      { onclick, title: `Find “${label}” in the whole project` },
      `${label} `,
      element("small", {}, number(count)),
    );
    made.style.setProperty("--share", `${(100 * count) / members.length}%`);
    return made;
  };
  return paged(labels, chip, 10);
}
