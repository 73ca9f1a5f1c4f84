// Families as tiles whose area is in proportion to their classes.

const SMALLEST_TILE = 6500;
const LEAST_TILES = 4;

function tile({ family, members }, area) {
  const exceptions = shown(family.exceptions).length;
  const sample = sampleOf([...new Set(members.map((found) => found.name))], Math.ceil(area / 3000));
  const mark = findingMark(members.flatMap((found) => found.findings));
  const made = link(
    "a.tile",
    { open: family.id },
    element("b", {}, family.id),
    element(
      "p",
      {},
      badge(members.length),
      mark,
      exceptions && element("small", {}, counted(exceptions, "exception")),
    ),
    element(
      "span.sample",
      { ariaHidden: true },
      sample.sort().map((name) => element("span", {}, name)),
    ),
  );
  return tinted(styled(made, { letters: family.id.length + 1, weight: members.length }), family);
}

/** A squarified treemap, as nested flex boxes: one strip along the shorter side, then the rest. */
function treemap(items, width, height) {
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
  const rest = left > 0 && treemap(items.slice(count), restWidth, restHeight);
  return styled(element(along, {}, styled(element(across, {}, tiles), { weight: held }), rest), {
    weight: total,
  });
}

/** As many of the largest families as can share `area` and still be read. */
function legible(items, area) {
  let total = 0;
  const end = items.findIndex(({ members }, rank) => {
    total += members.length;
    return rank >= LEAST_TILES && (area * members.length) / total < SMALLEST_TILE;
  });
  return end < 0 ? items : items.slice(0, end);
}
