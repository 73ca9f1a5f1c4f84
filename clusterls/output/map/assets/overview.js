// The treemap: a region for each last word, a tile for each cluster, areas in proportion to names.

const REGION_AREA = 9000;
const LEAST_REGIONS = 6;
const REGION_HEADING = 23;
const TAIL_HEIGHT = 32;
const OWN_TILE_AREA = 2600;
const NARROW_TILE = 34;
const TILE_LINE = 13;
const SMALLEST_TEXT = 0.8;
const LINE_BREAKS = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L}_)(?=\p{L})/u;

/** The element that stands for each name on the overview, by the name's text. */
const tileOfName = new Map();

function drawOverview(stage, { regions }) {
  tileOfName.clear();
  if (!regions.length) return stage.replaceChildren(nothingToShow());
  const [width, height] = [stage.clientWidth, stage.clientHeight];
  const leading = legibleRegions(regions, width * height);
  const tail = regions.slice(leading.length);
  const areaOfName = (width * height) / d3.sum(leading, (region) => region.size);
  for (const region of leading) region.children = tilesOf(region, areaOfName);
  d3.layout
    .treemap()
    .size([width, tail.length ? height - TAIL_HEIGHT : height])
    .ratio(1.2)
    .value((tile) => tile.shown.length)
    .sort((a, b) => !!b.isAlone - !!a.isAlone || a.value - b.value)
    .padding((node) => (node.depth ? [Math.min(REGION_HEADING, node.dy), 6, 6, 2] : 0))
    .nodes({ children: [...leading] });
  const widthOf = ruler("--tile-font");
  stage.replaceChildren(...leading.map((region) => regionElement(region, widthOf)));
  if (tail.length) stage.append(tailElement(tail, state.passed + leading.length));
}

function nothingToShow() {
  const onclick = () => navigate({ ...OVERVIEW, query: "", folder: "" });
  return names.length
    ? element("p.empty", {}, "No names match. ", element("button.chip", { onclick }, "Show all names"))
    : element("p.empty", {}, "No classes were found here.");
}

/** As many of the largest regions as can share `area` and still be read. */
function legibleRegions(regions, area) {
  let [total, smallest] = [0, Infinity];
  const end = regions.findIndex(({ size }, rank) => {
    [total, smallest] = [total + size, Math.min(smallest, size)];
    return rank >= LEAST_REGIONS && (area * smallest) / total < REGION_AREA;
  });
  return end < 0 ? regions : regions.slice(0, end);
}

/** A tile for each cluster. Lone names share one until each has room to be read. */
function tilesOf({ clusters }, areaOfName) {
  const hasRoom = (cluster) => cluster.members.length > 1 || areaOfName >= OWN_TILE_AREA;
  const alone = shownIn(clusters.filter((cluster) => !hasRoom(cluster)));
  const tiles = clusters.filter(hasRoom).map((cluster) => ({ cluster, shown: cluster.shown }));
  return alone.length ? [...tiles, { isAlone: true, shown: alone }] : tiles;
}

const regionTitle = (word) => content.words[word] ?? "no common word";

/** The way on to the regions that found no room. */
function tailElement(regions, passed) {
  const shown = shownIn(regions.flatMap((region) => region.clusters));
  const made = element(
    "button.tail",
    { onclick: () => navigate({ passed }) },
    element("b", {}, `${counted(shown.length, "name")} with rarer endings`),
    element(
      "span",
      {},
      regions
        .slice(0, 40)
        .map(({ word }) => regionTitle(word))
        .join(" · "),
    ),
    findingMark(findingsIn(shown)),
    "›",
  );
  for (const name of shown) tileOfName.set(name.text, made);
  return made;
}

function regionElement(region, widthOf) {
  const { word, size, x, y, dx, dy } = region;
  const title = regionTitle(word);
  const open = () => (state.word === word ? update({ tab: "classes" }) : navigate({ word, tab: "classes" }));
  const heading = element(
    "button.heading",
    { onclick: open, title: `${title}: ${counted(size, "name")}` },
    element("b", {}, title),
    element("span", {}, number(size)),
  );
  heading.style.fontSize = `${Math.min(15, (10 * (dx - 14)) / widthOf(title))}px`;
  const tiles = region.children.toReversed().map((tile) => {
    const made = tileElement(tile, word, widthOf);
    made.onclick = tile.isAlone ? open : () => openTile(tile.cluster);
    for (const name of tile.shown) tileOfName.set(name.text, made);
    return place(made, tile.x - x, tile.y - y, tile.dx, tile.dy);
  });
  const made = tinted(element("section.region", { ariaLabel: title }, heading, tiles), word);
  return place(made, x, y, dx - 3, dy - 3);
}

function openTile({ members, shown }) {
  if (members.length === 1) openClass(classToOpen(members[0]));
  else openCluster(shown[0]);
}

function tileElement(tile, regionWord, widthOf) {
  const { cluster, shown, dx, dy } = tile;
  const findings = findingsIn(shown);
  const counts = [counted(shown.length, "name"), findings.length && counted(findings.length, "finding")];
  const description = `${cluster?.title ?? "Alone"}: ${counts.filter(Boolean).join(", ")}`;
  const isLoneName = cluster?.members.length === 1;
  const title = [description, ...(isLoneName ? [] : sampleOf(shown, 6))].join("\n");
  return element(
    tile.isAlone || isLoneName ? "button.tile.alone" : "button.tile",
    { ariaLabel: description, title, tabIndex: -1 },
    Math.min(dx, dy) > TILE_LINE && tileText(tile, regionWord, widthOf),
    findingMark(findings),
  );
}

/** As much as fits of the title, the count and the members. */
function tileText({ cluster, shown, dx, dy }, regionWord, widthOf) {
  const room = Math.ceil((dy / TILE_LINE) * Math.max(1, dx / 90));
  const isRoomy = dx >= 200 && dy >= 50 + 17 * shown.length;
  const sample = () =>
    element(
      isRoomy ? "span.sample.roomy" : "span.sample",
      {},
      sampleOf(shown, room).join(isRoomy ? "\n" : "  "),
    );
  if (!cluster) return dx >= 40 && dy >= 20 && sample();

  const isLoneName = cluster.members.length === 1;
  const words = cluster.title.split(isLoneName ? LINE_BREAKS : " ");
  const isUpright = dx < NARROW_TILE && dy > 1.6 * dx;
  const [along, across] = isUpright ? [dy - 8, dx - 3] : [dx - 8, dy - 3];
  const scaleFor = (option) =>
    Math.max(
      Math.min(along / widthOf(option.join(" ")), across / TILE_LINE),
      Math.min(along / d3.max(option, widthOf), across / (option.length * TILE_LINE)),
    );
  // Where the whole title does not fit, the region's heading already says one word of it.
  const distinctive = words.filter((word) => word !== content.words[regionWord]);
  const options = isLoneName || !distinctive.length ? [words] : [words, distinctive, distinctive.slice(0, 1)];
  const fitting = options.find((option) => scaleFor(option) >= SMALLEST_TEXT);
  if (!fitting && Math.max(dx, dy) < NARROW_TILE) return null;
  const label = fitting ?? options.at(-1);
  const wished = Math.min(Math.max(1, Math.sqrt(dx * dy) / 80), isLoneName ? 1.3 : 2.4);
  const parts = label.flatMap((word) => [word, isLoneName ? element("wbr") : " "]);
  const heading = element(isUpright ? "b.upright" : "b", {}, parts);
  heading.style.fontSize = `${Math.max(SMALLEST_TEXT, Math.min(wished, scaleFor(label)))}em`;
  if (isLoneName || dx < 64 || dy < 44) return heading;
  heading.append(element("small", {}, number(shown.length)));
  return [heading, sample()];
}

/** At most `count` names, evenly spaced, so that they are not all from the start of the alphabet. */
function sampleOf(members, count) {
  const step = Math.max(1, members.length / count);
  return d3.range(Math.min(count, members.length)).map((at) => members[Math.floor(at * step)].text);
}

/** Outlines the tile that holds the name `text`, and no other. */
function pointAt(text) {
  document.querySelector(".pointed")?.classList.remove("pointed");
  tileOfName.get(text)?.classList.add("pointed");
}
