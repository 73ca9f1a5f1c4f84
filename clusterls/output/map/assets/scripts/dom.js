// Building elements. Strings only ever become text nodes, so no name or path is read as markup.

const byId = (id) => document.getElementById(id);

/** `element("a.tile", {title}, ...children)`. Children may be nested in lists; false and missing ones are left out. */
function element(selector, properties = {}, ...children) {
  const [name, ...styles] = selector.split(".");
  const made = Object.assign(document.createElement(name), properties);
  made.classList.add(...styles);
  return fill(made, children);
}

function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
  return parent;
}

/** Hands numbers to the style sheet, as `--name`. */
function styled(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

const number = new Intl.NumberFormat("en-US").format;

function counted(count, noun, plural = `${noun}s`) {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}

const countedClasses = (count) => counted(count, "class", "classes");
const badge = (count) => element("span.count", {}, number(count));
const quiet = (...children) => element("p.quiet", {}, children);

/** A message in which `backticks` mark code. */
const prose = (text) => text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));

/** `text` with the first `part` in it marked, in any letter case. */
function highlighted(text, part) {
  const match = part && new RegExp(part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu").exec(text);
  if (!match) return text;
  return [
    text.slice(0, match.index),
    element("mark", {}, match[0]),
    text.slice(match.index + match[0].length),
  ];
}

/** A titled part of a view, or nothing if it has no items. */
function section(title, items, ...children) {
  const heading = element("h3", {}, `${title} `, badge(items.length));
  return items.length && element("section", { ariaLabel: title }, heading, children);
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** At most `count` items, evenly spaced, so that they are not all from the start of the alphabet. */
function sampleOf(items, count) {
  const step = Math.max(1, items.length / count);
  return Array.from({ length: Math.min(count, items.length) }, (_, at) => items[Math.floor(at * step)]);
}

function heading(title, ...lines) {
  return element("div.heading", {}, element("h2", { tabIndex: -1 }, title), lines);
}

/** The selection stays, so that the text can be copied by hand where a browser refuses. */
function copyButton(title, node) {
  const onclick = ({ target }) => {
    getSelection().selectAllChildren(node);
    if (document.execCommand("copy")) target.textContent = "Copied";
  };
  return element("button.chip", { onclick }, title);
}

/** Gives `node` the colours of a family or convention. */
const tinted = (node, { hue }) => (hue === undefined ? node : styled(node, { hue, chroma: 1 }));
const tag = (text) => text && element("small.tag", {}, text);
const meter = (share) => styled(element("span.meter"), { share: share || 0 });
