// One cluster's spanning tree: every name written out, or a zoomable star chart when there are too many.

const READABLE_TREE = 40;
const DEEPEST_ZOOM = 80;
const ROW = 24;
const COLUMN_GAP = 44;
const INDENT = 20;
const NAME_MARGIN = 16;

/** The tree hung from its middle, which keeps it shallow. Each node has the link to its parent. */
function hungTree(members) {
  const grow = (name, link, parent) => ({ name, link, parent, children: [] });
  const walk = (start) => {
    const nodes = [grow(start)];
    for (const node of nodes) {
      const onward = linksWithin(node.name, state.threshold).filter(({ to }) => to !== node.parent?.name);
      for (const link of onward) {
        node.children.push(grow(link.to, link, node));
        nodes.push(node.children.at(-1));
      }
    }
    return nodes;
  };
  const longestPath = [];
  for (let node = walk(walk(members[0]).at(-1).name).at(-1); node; node = node.parent) longestPath.push(node);
  const middle = longestPath.slice((longestPath.length - 1) >> 1, (longestPath.length >> 1) + 1);
  return walk(middle.sort((a, b) => a.name.text.length - b.name.text.length)[0].name)[0];
}

function nameButton(name, link, shared = link?.shared) {
  const relation = link && `\nShares “${link.shared}” at distance ${link.distance.toFixed(2)}`;
  const made = element(
    name.classes.some(inFolder) ? "button.name" : "button.name.outside",
    { onclick: () => openClass(classToOpen(name)), title: name.text + (relation ?? "") },
    highlighted(name.text, shared),
    findingMark(name.findings),
  );
  made.dataset.name = name.text;
  return made;
}

const nodeButton = (node) => nameButton(node.name, node.link, (node.link ?? node.children[0].link).shared);

function nameRuler() {
  const widthOf = ruler("--name-font");
  return ({ name }) => widthOf(name.text) + NAME_MARGIN + (name.findings.length ? 14 : 0);
}

/** Appends the links of `nodes`, closer names joined more boldly. */
function drawLinks(canvas, nodes) {
  return d3
    .select(canvas)
    .insert("svg", ":first-child")
    .selectAll("path")
    .data(nodes.filter((node) => node.parent))
    .enter()
    .append("path")
    .attr("stroke-width", (node) => 0.6 + 4 * Math.max(0, 0.5 - node.link.distance));
}

const curve = d3.svg.diagonal().projection(({ x, y }) => [y, x]);

/** Left to right where `room` allows, and otherwise indented like a folder listing. */
function writtenTree(members, room, widthOf) {
  const nodes = d3.layout
    .tree()
    .nodeSize([ROW, 1])
    .separation(() => 1)
    .nodes(hungTree(members));
  const columns = [];
  for (const node of nodes) {
    node.width = widthOf(node);
    columns[node.depth] = Math.max(columns[node.depth] ?? 0, node.width + COLUMN_GAP);
  }
  const isWide = members.length > 2 && d3.sum(columns) - COLUMN_GAP <= room;
  const highest = d3.min(nodes, (node) => node.x);
  nodes.forEach((node, row) => {
    node.left = isWide ? d3.sum(columns.slice(0, node.depth)) : node.depth * INDENT;
    node.top = isWide ? node.x - highest : row * ROW;
  });
  const canvas = element(
    "div.tree",
    {},
    nodes.map((node) => place(nodeButton(node), node.left, node.top)),
  );
  drawLinks(canvas, nodes).attr("d", ({ parent, left, top }) => {
    const [from, to] = [parent.top + ROW / 2, top + ROW / 2];
    if (!isWide) return `M${parent.left + INDENT / 2},${parent.top + ROW - 2}V${to}H${left}`;
    const bend = { x: from, y: left - COLUMN_GAP };
    const arc = curve({ source: bend, target: { x: to, y: left } });
    return `M${parent.left + parent.width},${from}L${arc.slice(1)}`;
  });
  const [width, height] = [d3.max(nodes, (n) => n.left + n.width), d3.max(nodes, (n) => n.top + ROW)];
  return place(canvas, undefined, undefined, width, height);
}

/** A radial tree. Matches, findings and hubs are named first, and zooming in makes room for the rest. */
function starChart(members, [width, height], widthOf) {
  const layout = d3.layout.tree().size([2 * Math.PI, 1]);
  const nodes = layout
    .separation((a, b) => (a.parent === b.parent ? 1 : 2) / a.depth)
    .nodes(hungTree(members));
  const around = (turn, range) => {
    const offset = (node) => node.y ** 0.7 * turn(node.x);
    const scale = d3.scale.linear().domain(d3.extent(nodes, offset)).range(range);
    return (node) => scale(offset(node));
  };
  const [across, down] = [around(Math.cos, [16, width - 16]), around(Math.sin, [16, height - 16])];
  for (const node of nodes) node.width = widthOf(node);

  const labels = element("div.labels");
  const canvas = place(element("div.tree.chart", {}, labels), undefined, undefined, width, height);
  const links = drawLinks(canvas, nodes);
  const dots = d3.select(canvas).select("svg").selectAll("circle").data(nodes).enter().append("circle");
  dots
    .attr("r", (node) =>
      Math.min(9, 2 + Math.sqrt(node.children?.length ?? 0) + 2 * node.name.findings.length),
    )
    .attr("class", (node) => node.name.findings[0]?.severity)
    .on("click", (node) => d3.event.defaultPrevented || openClass(classToOpen(node.name)))
    .append("title")
    .text((node) => node.name.text);

  const zoom = d3.behavior.zoom().size([width, height]).scaleExtent([1, DEEPEST_ZOOM]).on("zoom", draw);
  function draw() {
    const [[left, top], scale] = [zoom.translate(), zoom.scale()];
    for (const node of nodes) [node.left, node.top] = [left + scale * across(node), top + scale * down(node)];
    links.attr("d", (node) => `M${node.parent.left},${node.parent.top}L${node.left},${node.top}`);
    dots.attr("cx", (node) => node.left).attr("cy", (node) => node.top);
    labels.replaceChildren(...roomyLabels(nodes, width, height));
  }
  const zoomButton = (sign, title, factor) => {
    const onclick = () => {
      const scale = Math.max(1, Math.min(DEEPEST_ZOOM, zoom.scale() * factor));
      const focus = nodes.find((node) => node.name.text === state.selected) ?? nodes[0];
      const centred = [width / 2 - scale * across(focus), height / 2 - scale * down(focus)];
      zoom.scale(scale).translate(scale === 1 ? [0, 0] : centred);
      draw();
    };
    return element("button.chip", { onclick, title, ariaLabel: title }, sign);
  };
  canvas.append(element("div.zoom", {}, zoomButton("+", "Zoom in", 2), zoomButton("−", "Zoom out", 0.5)));
  // The plain wheel keeps scrolling the page. A pinch arrives as the wheel with Ctrl.
  canvas.addEventListener(
    "wheel",
    (event) => event.ctrlKey || event.metaKey || event.stopImmediatePropagation(),
  );
  d3.select(canvas).call(zoom).on("dblclick.zoom", null);
  canvas.addEventListener("reselect", draw);
  draw();
  return canvas;
}

/** Buttons for the most telling nodes in sight that cover no other button. */
function roomyLabels(nodes, width, height) {
  const terms = searchTerms();
  const weight = ({ name, children }) =>
    (name.text === state.selected) * 1e9 +
    holdsAll(name, terms) * 1e6 +
    name.findings.length * 1e3 +
    (children?.length ?? 0);
  const inSight = nodes.filter(({ left, top }) => left > 0 && left < width && top > ROW / 2 && top < height);
  const taken = [];
  for (const node of inSight.sort((a, b) => weight(b) - weight(a))) {
    const onRight = node.left + node.width < width && (node.left >= width / 2 || node.left < node.width);
    const left = Math.max(0, onRight ? node.left + 5 : node.left - node.width - 1);
    // Generous margins leave the tree's shape visible between the names.
    const collides = (other) =>
      Math.abs(other.node.top - node.top) < 1.4 * ROW &&
      left < other.left + other.node.width + 2 * ROW &&
      other.left < left + node.width + 2 * ROW;
    if (!taken.some(collides)) taken.push({ node, left });
  }
  return taken.map(({ node, left }) => {
    node.button ??= nodeButton(node);
    return place(node.button, left, node.top - ROW / 2);
  });
}
