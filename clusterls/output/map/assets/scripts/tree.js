// A family's spanning forest, cut at the slider's threshold.

const READABLE_TREE = 25;

function currentThreshold() {
  const chosen = parseFloat(state.threshold);
  return chosen >= 0 ? Math.min(chosen, content.loosestThreshold) : content.threshold;
}

/** The trees of two or more of the `members`' names, largest first. Each is a list of nodes, its hub first. */
function treesOf(family, members, threshold) {
  const nodes = new Map(members.toReversed().map((found) => [found.name, { found, links: [] }]));
  for (const [first, second, distance, shared] of family.links) {
    const [a, b] = [nodes.get(classes[first].name), nodes.get(classes[second].name)];
    if (!a || !b || distance > threshold) continue;
    a.links.push({ to: b, distance, shared });
    b.links.push({ to: a, distance, shared });
  }
  const hubsFirst = [...nodes.values()].reverse().sort((a, b) => b.links.length - a.links.length);
  const trees = [];
  for (const hub of hubsFirst) {
    if (hub.parent || !hub.links.length) continue;
    const tree = [hub];
    for (const node of tree) {
      for (const { to, distance, shared } of node.links) {
        if (to !== node.parent) tree.push(Object.assign(to, { parent: node, distance, shared }));
      }
    }
    trees.push(tree);
  }
  return trees.sort((a, b) => b.length - a.length);
}

/** Like a railway line: the largest branch carries straight on, so even a long chain is hardly indented. */
function railway(start) {
  const stops = [];
  for (let node = start; node;) {
    const branches = node.children.toSorted((a, b) => a.size - b.size);
    const onward = branches.length === 1 || branches.at(-1)?.size > 1 ? branches.pop() : null;
    const name = classLink(node.found, node.shared ?? node.links[0].shared);
    if (node.parent) name.title = `${node.distance.toFixed(2)} from ${node.parent.found.name}`;
    stops.push(element("li", {}, name, branches.map(railway)));
    node = onward;
  }
  return element("ul", {}, stops);
}

function treeCard(tree, at) {
  const [limit, more] = paging(`tree${at}`, READABLE_TREE, tree.length);
  const drawn = tree.slice(0, limit);
  for (const node of drawn) Object.assign(node, { children: [], size: 1 });
  for (const node of drawn.slice(1).reverse()) {
    node.parent.children.unshift(node);
    node.parent.size += node.size;
  }
  return element(
    "article.card.tree",
    {},
    element("small", {}, counted(tree.length, "name")),
    railway(tree[0]),
    more,
  );
}

/** Tightens the threshold just until every tree fits its card. */
function cutButton(family, members) {
  const onclick = () => {
    let percent = Math.floor(currentThreshold() * 100);
    while (treesOf(family, members, percent / 100)[0]?.length > READABLE_TREE) percent--;
    go({ threshold: String(percent / 100) });
  };
  return element("button.chip", { onclick }, "Cut into readable groups");
}

function forestSection(family, members) {
  if (!treesOf(family, members, content.loosestThreshold).length) return null;
  const [value, forest] = [element("output"), element("div.forest")];
  const draw = (threshold) => {
    const trees = treesOf(family, members, threshold);
    const joined = `${counted(sum(trees.map((tree) => tree.length)), "name")} in ${counted(trees.length, "group")}`;
    value.value = threshold.toFixed(2);
    fill(
      forest,
      element(
        "p.cut",
        {},
        element("span", {}, trees.length ? joined : "No two names are this close."),
        trees[0]?.length > READABLE_TREE && cutButton(family, members),
      ),
      element(
        "div.trees",
        {},
        paged("trees", 12, [...trees.entries()], ([at, tree]) => treeCard(tree, at)),
      ),
    );
  };
  const slider = element("input", {
    id: "threshold",
    type: "range",
    min: 0,
    max: content.loosestThreshold,
    step: 0.01,
  });
  slider.value = currentThreshold();
  // Browsers limit how often the address may change, so it waits for the end of a drag.
  slider.oninput = () => draw(slider.valueAsNumber);
  slider.onchange = () => go({ threshold: slider.value }, { replaces: true });
  draw(currentThreshold());
  return element(
    "section",
    { ariaLabel: "Close names" },
    element("h3", {}, "Close names"),
    quiet(
      "Each name is joined to its nearest, leaving the label aside. What the two share is marked. A higher threshold joins more.",
    ),
    element("p.slider", {}, element("label", { htmlFor: "threshold" }, "Threshold"), slider, value),
    forest,
  );
}
