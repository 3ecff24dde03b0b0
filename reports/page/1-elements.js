// Elements, numbers and tables. The scripts of this folder are joined in the order of their names.

const byId = (id) => document.getElementById(id);

/**
 * Every node is filled here. A string child is always text, and a false one is left out.
 * @param {Element} node
 * @param {Object<string, string|number>} attributes
 * @param {Array} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const badge = (kind, text = kind, title = "") => html("span", { class: `badge ${kind}`, title }, text);
const link = (address, text = address) => address && html("a", { href: address, rel: "noreferrer" }, text);

const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const unique = (items) => [...new Set(items)];
const number = (n) => Math.round(n).toLocaleString("en");
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const date = (time) => (new Date(time).toJSON() || "").slice(0, 16).replace("T", " ");
const collate = new Intl.Collator("en", { numeric: true }).compare;
const timeUnit = (seconds) => (seconds < 120 ? [1, "s"] : seconds < 7200 ? [60, "min"] : [3600, "h"]);
const duration = (seconds, [size, name] = timeUnit(seconds)) => `${+(seconds / size).toFixed(1)} ${name}`;

/**
 * @typedef {Object} Column
 * @property {string} name
 * @property {function(*): (string|number)} value What the column is sorted by.
 * @property {function(*): *} [show] The cell's contents, where they are not the value.
 * @property {string} [style] Class names. A "number" sorts with the largest first.
 */
const numeric = (name, value, format = number) => ({ name, value, style: "number", show: (item) => format(value(item)) });

/**
 * A sort order is a column's name, with a "-" in front if it descends. "" is the items' own order.
 * @param {Column[]} columns
 * @param {string} order
 */
function sorted(items, columns, order) {
  const column = columns.find(({ name }) => name === order.replace(/^-/, ""));
  if (!column) return items;
  const direction = order.startsWith("-") ? -1 : 1;
  const keyed = items.map((item) => [column.value(item), item]);
  keyed.sort(([x], [y]) => direction * (typeof x === "number" ? x - y : collate(x, y)));
  return keyed.map(([, item]) => item);
}

/** A narrow screen shows each cell after its label. @param {Column[]} columns */
const rowOf = (item, columns) =>
  html("tr", {}, columns.map((c) => html("td", { class: c.style || "", "data-label": c.name }, (c.show || c.value)(item))));

/**
 * Gives a table its heading, and returns the function that shows rows and their order in it.
 * @param {Column[]} columns
 * @param {function(string)} [onSort] Gets the order that a click on a heading asks for.
 */
function makeTable(table, columns, onSort) {
  const body = html("tbody", {});
  const heads = columns.map(({ name, style = "" }) => {
    const head = html("th", { class: style, scope: "col" }, onSort ? html("button", { type: "button" }, name) : name);
    const descends = () => (head.ariaSort ? head.ariaSort === "ascending" : style === "number");
    if (onSort) head.firstChild.onclick = () => onSort((descends() ? "-" : "") + name);
    return head;
  });
  table.append(html("thead", {}, html("tr", {}, heads)), body);
  return (rows, order = "") => {
    columns.forEach(({ name }, i) => {
      heads[i].ariaSort = order === name ? "ascending" : order === `-${name}` ? "descending" : null;
    });
    body.replaceChildren();
    fill(body, {}, rows.length ? rows : [html("tr", {}, html("td", { colspan: columns.length, class: "quiet" }, "None."))]);
  };
}

/** A table of all its items that keeps its own order. @param {Column[]} columns */
function plainTable(table, columns, items) {
  const draw = (order) => show(sorted(items, columns, order).map((item) => rowOf(item, columns)), order);
  const show = makeTable(table, columns, draw);
  draw("");
}
