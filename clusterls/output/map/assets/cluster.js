// An opened cluster: its label counts, and the trees that it falls into at the slider's threshold.

const CARD_MARGIN = 52;

function drawCluster(stage, { whole, clusters, selected }) {
  const groups = clusters.filter(({ members }) => members.length > 1);
  const alone = clusters.slice(groups.length).map(({ members }) => members[0]);
  const widthOf = nameRuler();
  const room = stage.clientWidth - CARD_MARGIN;
  const card = (cluster) => {
    const { members } = cluster;
    const height = Math.max(320, Math.min(stage.clientHeight - 190, 200 + 4 * members.length));
    const tree =
      members.length > READABLE_TREE
        ? starChart(members, [room, height], widthOf)
        : writtenTree(members, room, widthOf);
    return cardElement(clusters.length > 1 && cluster.title, members, tree);
  };
  const loneNames = element("div.chips", {}, paged(alone, (name) => nameButton(name), 200));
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
      clusters.length === 1 && alone.length ? nearestCard(selected) : alone.length && cardElement("alone", alone, loneNames),
    ),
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

/** For a lone name, the way to its nearest neighbour. */
function nearestCard(name) {
  const [link] = name.links;
  if (!link) return null;
  const threshold = Math.min(content.loosestThreshold, Math.ceil(link.distance * 100) / 100);
  const onclick = () => navigate({ threshold });
  const offer = element("button.chip", { onclick }, `Loosen the threshold to ${threshold.toFixed(2)}`);
  const nearest = element("code", {}, highlighted(link.to.text, link.shared));
  return element("section.card", {}, element("p", {}, "The nearest name is ", nearest, ". ", offer));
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
  return paged(labels, chip, 12);
}
