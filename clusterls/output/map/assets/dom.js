// Building elements. Strings only ever become text nodes, so no name or path is read as markup.

const byId = (id) => document.getElementById(id);

/** `element("button.tile", {title, onclick}, ...children)`. False and missing children are left out. */
function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes.filter(Boolean));
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

function place(node, left, top, width, height) {
  for (const [side, pixels] of Object.entries({ left, top, width, height })) {
    if (pixels !== undefined) node.style[side] = `${pixels}px`;
  }
  return node;
}

const number = new Intl.NumberFormat("en-US").format;

function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
}

/** A measure of text in the font that the style sheet's `variable` names. */
function ruler(variable) {
  const context = document.createElement("canvas").getContext("2d");
  context.font = getComputedStyle(document.body).getPropertyValue(variable);
  return (text) => context.measureText(text).width;
}

/** `text` with the first `part` in it marked. */
function highlighted(text, part, at = text.indexOf(part)) {
  if (!part || at < 0) return [text];
  const end = at + part.length;
  return [text.slice(0, at), element("mark", {}, text.slice(at, end)), text.slice(end)];
}

/** The sign of the most severe of `findings`, if there are any. */
function findingMark(findings) {
  if (!findings.length) return null;
  const severity = findings.some((finding) => finding.severity === "warning") ? "warning" : "info";
  return element(`i.mark.${severity}`, { role: "img", ariaLabel: counted(findings.length, "finding") });
}

/** The first `size` items as elements, then a button that brings the next. */
function paged(items, render, size) {
  const shown = items.slice(0, size).map(render);
  if (items.length <= size) return shown;
  const onclick = () => {
    const next = paged(items.slice(size), render, size);
    more.replaceWith(...next);
    (next[0].querySelector("button") ?? next[0]).focus();
  };
  const more = element("button.more", { onclick }, `Show more (${number(items.length - size)} left)`);
  return [...shown, more];
}

/** Adds `item` to the list that `groups` keeps under `key`. */
function collect(groups, key, item) {
  if (groups.has(key)) groups.get(key).push(item);
  else groups.set(key, [item]);
}
