// Cutting the spanning forest into clusters, naming them, and gathering them under their last words.

const NO_WORD = -1;
const TITLE_SHARE = 0.4;
const TITLE_WORDS = 3;

const linksWithin = (name, threshold) => name.links.filter((link) => link.distance <= threshold);

/** The names that links within `threshold` join to `start`, nearest in the tree first. */
function reachable(start, threshold) {
  const found = new Set([start]);
  for (const name of found) {
    for (const link of name.links) if (link.distance <= threshold) found.add(link.to);
  }
  return [...found];
}

/** The trees that hold `members` at `threshold`: largest first, then by first member. */
function treesOf(members, threshold) {
  const seen = new Set();
  const trees = [];
  for (const name of members) {
    if (seen.has(name)) continue;
    const tree = reachable(name, threshold).sort((a, b) => a.id - b.id);
    for (const member of tree) seen.add(member);
    trees.push(tree);
  }
  return trees.sort((a, b) => b.length - a.length);
}

/** Each word with its count: most frequent first, then alphabetically. */
function tally(words) {
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
}

function clusterOf(members) {
  const least = Math.min(members.length, 2);
  const labels = tally(members.flatMap((name) => name.words)).filter(([, count]) => count >= least);
  const endings = tally(members.map((name) => name.words.at(-1) ?? NO_WORD));
  return { members, labels, title: titleOf(members, labels), ending: endings[0][0] };
}

/** The leading labels, in the order that a member writes them, so that they read as a phrase. */
function titleOf(members, labels) {
  if (members.length === 1) return members[0].text;
  const common = labels.filter(([, count], rank) => !rank || count >= TITLE_SHARE * members.length);
  const leading = common.slice(0, TITLE_WORDS).map(([word]) => word);
  const example = members.find((name) => leading.every((word) => name.words.includes(word)));
  if (example) leading.sort((a, b) => example.words.indexOf(a) - example.words.indexOf(b));
  return leading.map((word) => content.words[word]).join(" ") || `${members[0].text}…`;
}

const clustersAt = (members, threshold) => treesOf(members, threshold).map(clusterOf);

/** Clusters by the word that most of their members end in, the largest region first. */
function regionsOf(clusters) {
  const byEnding = new Map();
  for (const cluster of clusters) collect(byEnding, cluster.ending, cluster);
  return [...byEnding]
    .map(([word, held]) => ({ word, clusters: held, size: d3.sum(held, (cluster) => cluster.shown.length) }))
    .sort((a, b) => (a.word === NO_WORD) - (b.word === NO_WORD) || b.size - a.size || a.word - b.word);
}

// Golden-angle steps keep the commonest endings far apart in hue, whatever the filters and the threshold.
const hues = new Map(
  tally(names.flatMap((name) => name.words.slice(-1))).map(([word], rank) => [word, 255 + rank * 137.5]),
);

function tinted(node, word) {
  if (hues.has(word)) node.style.setProperty("--hue", hues.get(word));
  node.classList.add(hues.has(word) ? "tinted" : "untinted");
  return node;
}
