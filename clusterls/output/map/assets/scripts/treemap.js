// Families as tiles whose area is in proportion to their classes.

/** In square pixels. */
const SMALLEST_TILE = 10500;
const LEAST_TILES = 4;

/** The exceptions come last among the names, so they are seen where the whole family fits. */
function tile({ family, members }, area) {
  const exceptions = shown(family.exceptions);
  const sample = (selector, listed) =>
    sampleOf(distinctNames(listed), Math.ceil(area / 3000))
      .map((found) => found.name)
      .sort()
      .map((name) => element(selector, {}, name));
  const made = link(
    "a.tile",
    { open: family.id },
    element("b", {}, family.id),
    element(
      "p",
      {},
      badge(members.length),
      exceptions.length && element("small", {}, ` + ${counted(exceptions.length, "exception")}`),
      findingMark([...members, ...exceptions]),
    ),
    element(
      "span.sample",
      { ariaHidden: true },
      sample("span", members),
      sample("span.exception", exceptions),
    ),
  );
  made.title = family.id;
  return tinted(styled(made, { letters: family.id.length + 1, weight: members.length }), family);
}

/** A squarified treemap, as nested flex boxes: one strip along the shorter side, then the rest. */
function strips(items, width, height) {
  const sizes = items.map(({ members }) => members.length);
  const total = sum(sizes);
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  const worstShape = (count) => {
    const held = sum(sizes.slice(0, count));
    const shapes = [sizes[0], sizes[count - 1]].map(
      (size) => (long * held) / total / ((short * size) / held),
    );
    return Math.max(...shapes.flatMap((shape) => [shape, 1 / shape]));
  };
  let count = 1;
  while (count < items.length && worstShape(count + 1) <= worstShape(count)) count++;
  const held = sum(sizes.slice(0, count));
  const left = 1 - held / total;
  const [along, across] = width >= height ? ["div.wide", "div.tall"] : ["div.tall", "div.wide"];
  const tiles = items
    .slice(0, count)
    .map((item) => tile(item, (width * height * item.members.length) / total));
  const [restWidth, restHeight] = width >= height ? [width * left, height] : [width, height * left];
  const rest = left > 0 && strips(items.slice(count), restWidth, restHeight);
  return styled(element(along, {}, styled(element(across, {}, tiles), { weight: held }), rest), {
    weight: total,
  });
}

/** As many of the largest families as can share `area` and still be read. */
function legible(items, area) {
  let total = 0;
  const end = items.findIndex(({ members }, rank) => {
    total += members.length;
    return !members.length || (rank >= LEAST_TILES && (area * members.length) / total < SMALLEST_TILE);
  });
  return end < 0 ? items : items.slice(0, end);
}

/** The tiles of the families that fit, and a list of those that do not. `items` are largest first. */
function treemap(items) {
  // Only an estimate: the flex boxes stretch to whatever width the style sheet gives them.
  const width = innerWidth < 900 ? innerWidth : Math.min(innerWidth * 0.68, 1000);
  const height = Math.min(560, 130 + 7 * sum(items.map(({ members }) => members.length)));
  const large = legible(items, width * height);
  const tiles = large.length && styled(element("div.treemap", {}, strips(large, width, height)), { height });
  return [tiles, items.slice(large.length)];
}
