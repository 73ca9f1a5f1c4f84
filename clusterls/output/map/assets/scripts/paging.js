// Long lists, drawn a part at a time.

/** How many of the `total` items of the list `key` to draw, and a link to more. Each press gives four times as many. */
function paging(key, size, total) {
  const presses = state.more.split(" ").filter((each) => each === key).length;
  const limit = size * 4 ** presses;
  const more = `${state.more} ${key}`.trim();
  return [limit, total > limit && link("a.more", { more }, `Show more (${number(total - limit)} left)`)];
}

function paged(key, size, items, draw) {
  const [limit, more] = paging(key, size, items.length);
  // The chosen class has its row however far down it is.
  const drawn = items.filter((item, at) => at < limit || item.id === state.class);
  return [drawn.map((item) => draw(item)), more];
}

const rows = (key, items, draw = classRow) => element("ul.rows", {}, paged(key, 100, items, draw));
