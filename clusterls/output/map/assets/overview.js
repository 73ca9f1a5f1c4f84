// The treemap: a region for each last word, a tile for each cluster, areas in proportion to names.

const REGION_AREA = 5200;
const LEAST_REGIONS = 6;
const REGION_HEADING = 22;
const OWN_TILE_AREA = 2400;

function drawOverview(stage, { regions }) {
  if (!regions.length) return stage.replaceChildren(nothingToShow());
  const size = [stage.clientWidth, stage.clientHeight];
  const areaOfName = (size[0] * size[1]) / d3.sum(regions, (region) => region.size);
  const root = { children: legibleRegions(regions, areaOfName) };
  for (const region of root.children) region.children = tilesOf(region, areaOfName);
  d3.layout
    .treemap()
    .size(size)
    .ratio(1)
    .value((tile) => tile.shown.length)
    .sort((a, b) => !!b.isRest - !!a.isRest || a.value - b.value)
    .padding((node) => (node.depth ? [Math.min(REGION_HEADING, node.dy), 4, 4, 2] : 0))
    .nodes(root);
  const widthOf = ruler("--tile-font");
  stage.replaceChildren(...root.children.map((region) => regionElement(region, widthOf)).reverse());
}

function nothingToShow() {
  const onclick = () => navigate({ ...OVERVIEW, query: "", folder: "" });
  return names.length
    ? element("p.empty", {}, "No names match. ", element("button.chip", { onclick }, "Show all names"))
    : element("p.empty", {}, "No classes were found here.");
}

/** The regions with room for a heading, and one more for all the rest. */
function legibleRegions(regions, areaOfName) {
  const own = regions.filter(
    ({ word, size }, rank) => word !== NO_WORD && (rank < LEAST_REGIONS || size * areaOfName >= REGION_AREA),
  );
  const rest = regions.slice(own.length);
  for (const region of own) region.target = { word: region.word };
  if (!rest.length) return own;
  const clusters = rest.flatMap((region) => region.clusters);
  const target = rest[0].word === NO_WORD ? { word: NO_WORD } : { passed: state.passed + own.length };
  return [...own, { word: NO_WORD, isRest: true, clusters, target }];
}

/** A tile for each cluster. Lone names share one until each has room to be read. */
function tilesOf({ clusters }, areaOfName) {
  const hasRoom = (cluster) => cluster.members.length > 1 || areaOfName >= OWN_TILE_AREA;
  const alone = clusters.filter((cluster) => !hasRoom(cluster)).flatMap((cluster) => cluster.shown);
  const tiles = clusters.filter(hasRoom).map((cluster) => ({ cluster, shown: cluster.shown }));
  return alone.length ? [...tiles, { isRest: true, shown: alone }] : tiles;
}

const regionTitle = (word) => content.words[word] ?? "other endings";

function regionElement(region, widthOf) {
  const title = regionTitle(region.word);
  const open = () => state.word === null && navigate(region.target);
  const heading = element(
    "button.heading",
    { onclick: open, title: `${title}: ${counted(region.value, "name")}`, tabIndex: state.word === null ? 0 : -1 },
    element("b", {}, title),
    element("span", {}, number(region.value)),
  );
  const openAlone = () => (state.word === null ? navigate({ ...region.target, tab: "classes" }) : update({ tab: "classes" }));
  const tiles = region.children.toReversed().map((tile) => {
    const made = tileElement(tile, region.word, widthOf);
    made.onclick = tile.cluster ? () => openTile(tile.cluster) : openAlone;
    return place(made, tile.x - region.x, tile.y - region.y, tile.dx, tile.dy);
  });
  const made = tinted(element("section.region", { ariaLabel: title }, heading, tiles), region.word);
  return place(made, region.x, region.y, region.dx - 2, region.dy - 2);
}

function openTile({ members, shown }) {
  if (members.length === 1) openClass(classToOpen(members[0]));
  else openCluster(shown[0]);
}

function tileElement({ cluster, shown, dx, dy }, regionWord, widthOf) {
  const findings = findingsIn(shown);
  const title = cluster?.title ?? `${number(shown.length)} alone`;
  const counts = [counted(shown.length, "name"), findings.length && counted(findings.length, "finding")];
  const description = `${cluster ? title : "In no cluster"}: ${counts.filter(Boolean).join(", ")}`;
  const sample = (count) => spread(shown, count).map((name) => name.text);
  const made = element(
    cluster ? "button.tile" : "button.tile.alone",
    { ariaLabel: description, title: [description, ...sample(6)].join("\n"), tabIndex: -1 },
    findingMark(findings),
  );
  if (cluster && regionWord === NO_WORD) tinted(made, cluster.ending);
  if (dx < 26 || dy < 16) return made;

  // Where the whole title does not fit, the region's heading already says one word of it.
  const words = title.split(" ");
  const distinctive = words.filter((word) => word !== content.words[regionWord]);
  const lines = Math.floor((dy - 4) / 13);
  const fits = (option) =>
    option.length && (widthOf(option.join(" ")) <= dx - 8 || (option.length <= lines && option.every((word) => widthOf(word) <= dx - 8)));
  const isLoneName = cluster?.members.length === 1;
  const label = isLoneName ? words : [words, distinctive, distinctive.slice(0, 1)].find(fits);
  if (!label) return made;
  const scale = Math.min(Math.sqrt(dx * dy) / 75, (dx - 14) / d3.max(label, widthOf), dy / 30, 2.4);
  const heading = element(isLoneName ? "b.lone" : "b", {}, label.join(" "));
  if (cluster && scale > 1) heading.style.fontSize = `${scale}em`;
  made.append(heading);
  if (isLoneName || dx < 70 || dy < 44) return made;
  if (cluster) heading.append(" ", element("small", {}, number(shown.length)));
  const room = Math.ceil(lines * Math.max(1, dx / 80));
  made.append(element("span.sample", {}, sample(room).join("  ")));
  return made;
}

/** At most `count` items, evenly spaced, so that a sample is not all from the start of the alphabet. */
function spread(items, count) {
  const step = Math.max(1, items.length / count);
  return d3.range(Math.min(count, items.length)).map((at) => items[Math.floor(at * step)]);
}
