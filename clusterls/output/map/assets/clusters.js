// Cutting the spanning forest into clusters, naming them, and gathering them under their last words.

const NO_WORD = -1;
const LEADING_SHARE = 0.5;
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
  const leading = labels.filter(([, count]) => count >= LEADING_SHARE * members.length).map(([word]) => word);
  return { members, labels, leading, title: titleOf(members, labels, leading), ending: endings[0][0] };
}

/** The leading labels as a phrase, in the order that a member writes them. A chain has none: it lists some. */
function titleOf(members, labels, leading) {
  if (members.length === 1) return members[0].text;
  if (!labels.length) return `${members[0].text}…`;
  if (!leading.length)
    return labels
      .slice(0, TITLE_WORDS)
      .map(([word]) => content.words[word])
      .join(", ");
  const chosen = leading.slice(0, TITLE_WORDS);
  const example = members.find((name) => chosen.every((word) => name.words.includes(word)));
  if (example) chosen.sort((a, b) => example.words.indexOf(a) - example.words.indexOf(b));
  return chosen.map((word) => content.words[word]).join(" ");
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
