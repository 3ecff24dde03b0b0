"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const { findings, statistics } = data;
const { runs } = statistics;
const byId = (id) => document.getElementById(id);

// Every node is made here. A string child is always text.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child || child === 0) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const unique = (items) => [...new Set(items)];
const number = (n) => Math.round(n).toLocaleString("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;
const date = (time) => new Date(time).toJSON()?.slice(0, 16).replace("T", " ");
const collate = new Intl.Collator("en", { numeric: true }).compare;
const timeUnit = (seconds) => (seconds < 120 ? [1, "s"] : seconds < 7200 ? [60, "min"] : [3600, "h"]);
function duration(seconds, [size, name] = timeUnit(seconds)) {
  return `${+(seconds / size).toFixed(1)} ${name}`;
}
const badge = (kind, text = kind, title = "") => html("span", { class: `badge ${kind}`, title }, text);
const versions = unique(findings.flatMap((f) => f.releases.map((r) => r.llvm))).sort(collate);
const lastRun = runs.at(-1);
const isNew = (f) => runs[0]?.started < data.new_since && f.time >= data.new_since;

// A table that sorts on a click. A column has a name, value(item) to sort by, and may have
// show(item) and a style. Returns the function that gives it its items.
function sortableTable(table, columns, decorate = (row) => [row]) {
  let items = [];
  let sorted = null;
  let direction = 1;
  const body = html("tbody", {});
  const heads = columns.map((column) => {
    const button = html("button", {}, column.name);
    button.onclick = () => {
      direction = sorted === column ? -direction : column.style === "number" ? -1 : 1;
      sorted = column;
      for (const head of heads) head.removeAttribute("aria-sort");
      button.parentNode.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      draw();
    };
    return html("th", { class: column.style ?? "", scope: "col" }, button);
  });
  function compare(a, b) {
    const [x, y] = [sorted.value(a), sorted.value(b)];
    return direction * (typeof x === "number" ? x - y : collate(x, y));
  }
  function rowsOf(item) {
    const cells = columns.map((c) => html("td", { class: c.style ?? "" }, (c.show ?? c.value)(item)));
    return decorate(html("tr", {}, cells), item);
  }
  function draw() {
    body.replaceChildren();
    fill(body, {}, (sorted ? [...items].sort(compare) : items).map(rowsOf));
    if (!items.length) body.append(html("tr", {}, html("td", { colspan: columns.length, class: "quiet" }, "None.")));
  }
  table.append(html("thead", {}, html("tr", {}, heads)), body);
  return (shown) => {
    items = shown;
    draw();
  };
}
const numeric = (name, value, format = number) => ({ name, value, style: "number", show: (item) => format(value(item)) });

// Findings

function highlight(ir) {
  const kinds = [null, "ir-comment", "ir-global", "ir-local", "ir-type"];
  const tokens = /(;.*)|(@[\w.$-]+)|(%[\w.$-]+)|(<\d+ x \w+>|\b(?:i\d+|ptr|void|half|bfloat|float|double)\b)/;
  return ir.split(tokens).map((text, i) => (text && kinds[i % 5] ? html("span", { class: kinds[i % 5] }, text) : text));
}

function block(title, text, { content = text, open = true } = {}) {
  if (!text.trim()) return null;
  const pre = html("pre", { tabindex: 0 }, content);
  const copy = html("button", {}, "Copy");
  const details = html("details", { class: "block" }, html("summary", {}, html("h3", {}, title, copy)), pre);
  details.open = open;
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      details.open = true;
      getSelection().selectAllChildren(pre);
      copy.textContent = "Selected";
    }
  };
  return details;
}

function outcome(release) {
  if (release.same) return "fails";
  if (release.verdict === "ok") return "passes";
  return ["misuse", "invalid-ir", "unsupported", "inconclusive"].includes(release.verdict) ? release.verdict : "differs";
}
const link = (address, text = address) => address && html("a", { href: address, rel: "noreferrer" }, text);

function detailsOf(f) {
  const code = (text) => text && html("code", {}, text);
  const facts = [
    ["Signature", code(f.signature)],
    ["Also seen as", f.other_titles.length ? f.other_titles.map((title) => html("div", {}, title)) : ""],
    ["Variant of", f.variant_of && link(`#${anchor({ id: f.variant_of })}`, f.variant_of)],
    ["Pass", f.pass],
    ["Needs", f.reduced ? code(f.key) : "The case is not reduced."],
    ["Run on", f.ran_on + (f.only_emulated ? " (an emulator; not confirmed on a real CPU)" : "")],
    ["Note", f.hint],
    ["Releases", f.releases.map((r) => badge(outcome(r), `${r.llvm} ${outcome(r)}`, r.title))],
    ["Rechecks", f.history.length ? f.history.map((e) => html("div", {}, `${date(e.time)}: ${e.fate} (${e.results})`)) : ""],
    ["Link", link(f.link)],
    ["Test", [code(f.test), f.explorer && " · ", link(f.explorer, "open in Compiler Explorer")]],
  ];
  return [
    html("dl", {}, facts.flatMap(([name, value]) => (value ? [html("dt", {}, name), html("dd", {}, value)] : []))),
    block("Command", f.command),
    block("test.ll", f.ir, { content: highlight(f.ir) }),
    block(f.verdict === "wrong-code" ? "Wrong lanes" : "Trace", f.log),
    block("Issue draft", f.draft, { open: false }),
  ];
}

const expanded = new Set();
const anchor = (f) => `finding-${encodeURIComponent(f.id)}`;
function expandable(row, f) {
  const cell = html("td", { colspan: row.cells.length });
  const details = html("tr", { class: "details" }, cell);
  function update() {
    details.hidden = !expanded.has(f);
    row.setAttribute("aria-expanded", expanded.has(f));
    if (expanded.has(f) && !cell.firstChild) fill(cell, {}, detailsOf(f));
  }
  row.onclick = () => {
    if (!expanded.delete(f)) expanded.add(f);
    update();
  };
  row.onkeydown = (event) => event.key === "Enter" && row.onclick();
  update();
  return [fill(row, { class: "finding", id: anchor(f), tabindex: 0 }, []), details];
}

// Neighbouring releases that fail become a range of major versions.
function failingRange(f) {
  const spans = [[]];
  for (const release of f.releases) release.same ? spans.at(-1).push(parseInt(release.llvm)) : spans.push([]);
  const text = (span) => unique([span[0], span.at(-1)]).join("–");
  return unique(spans.filter((span) => span.length).map(text)).join(", ");
}

const flagsOf = (f) => f.llc_args.filter((arg) => arg !== "-mtriple=x86_64-unknown-linux-gnu").join(" ");
const showFindings = sortableTable(byId("findings"), [
  { name: "ID", value: (f) => f.id, style: "mono" },
  { name: "Verdict", value: (f) => f.verdict, show: (f) => badge(f.verdict) },
  { name: "Title", value: (f) => f.title, style: "wide mono", show: (f) => [f.title.slice(0, 300), html("small", {}, flagsOf(f))] },
  { name: "Fails on", value: failingRange },
  numeric("Hits", (f) => f.count),
  { name: "First seen (UTC)", value: (f) => f.time, style: "quiet", show: (f) => date(f.time) },
  { name: "Status", value: (f) => f.status, show: (f) => [badge(f.status), isNew(f) && " ", isNew(f) && badge("new")] },
], expandable);

const releaseOf = (f, version) => f.releases.find((r) => r.llvm === version);
const showReleases = sortableTable(byId("releases"), [
  { name: "ID", value: (f) => f.id, style: "mono", show: (f) => html("a", { href: `#${anchor(f)}` }, f.id) },
  { name: "Title", value: (f) => f.title.slice(0, 120), style: "wide mono" },
  ...versions.map((version) => ({
    name: `${version} (${findings.filter((f) => releaseOf(f, version)?.same).length})`,
    style: "center",
    value: (f) => (releaseOf(f, version) ? outcome(releaseOf(f, version)) : "untried"),
    show(f) {
      const release = releaseOf(f, version);
      return release && badge(outcome(release), release.verdict === "unsupported" ? "n/a" : undefined, release.title);
    },
  })),
]);

const filters = ["search", "verdict", "status", "release"].map(byId);
function applyFilters() {
  const [search, verdict, status, release] = filters.map((input) => input.value);
  const words = search.toLowerCase().split(/\s+/);
  const shown = findings.filter((f) => {
    const text = [f.id, f.title, ...f.other_titles, f.signature, f.key, f.llvm, ...f.llc_args].join(" ").toLowerCase();
    return words.every((word) => text.includes(word)) && (!verdict || f.verdict === verdict) &&
      (!status || f.status === status) && (!release || releaseOf(f, release)?.same);
  });
  byId("shown").textContent = `${shown.length} of ${findings.length}. Click a row for its test and trace.`;
  showFindings(shown);
  showReleases(shown);
}

function openLinkedFinding() {
  const f = findings.find((candidate) => location.hash === `#${anchor(candidate)}`);
  if (!f) return;
  expanded.add(f);
  for (const input of filters) input.value = "";
  applyFilters();
  byId(anchor(f)).scrollIntoView();
}

// Charts

// The fuzzing time that all runs together had used at a moment.
const spentBy = (time) => sum(runs, (run) => Math.min(Math.max((time - run.started) / 1000, 0), run.seconds));
const totalSeconds = sum(runs, (run) => run.seconds);

function ticks(limit, least) {
  const rough = Math.max(limit / 5, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  return Array.from({ length: Math.max(Math.ceil(limit / step), 1) + 1 }, (_, i) => i * step);
}

function chart(title, lines) {
  const [width, height, left, right, top, bottom] = [420, 200, 44, 22, 12, 26];
  const unit = timeUnit(totalSeconds);
  const xs = ticks(totalSeconds / unit[0], 0.1).map((tick) => tick * unit[0]).filter((tick) => tick <= totalSeconds);
  const ys = ticks(lines.flat().reduce((most, [, value]) => Math.max(most, value), 0), 1);
  const x = (seconds) => left + ((width - left - right) * seconds) / totalSeconds;
  const y = (value) => height - bottom - ((height - top - bottom) * value) / ys.at(-1);
  return html("figure", {}, html("figcaption", {}, title),
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title },
      ys.map((v) => svg("line", { x1: left, x2: width - right, y1: y(v), y2: y(v) })),
      ys.map((v) => svg("text", { x: left - 6, y: y(v) + 4, "text-anchor": "end" }, compact(v))),
      xs.map((s) => svg("text", { x: x(s), y: height - 8, "text-anchor": "middle" }, duration(s, unit))),
      lines.map((line) => svg("polyline", { points: line.map(([s, v]) => `${x(s).toFixed(1)},${y(v).toFixed(1)}`).join(" ") }))));
}

function drawCharts() {
  const times = findings.map((f) => spentBy(f.time)).sort((a, b) => a - b);
  const steps = times.flatMap((seconds, i) => [[seconds, i], [seconds, i + 1]]);
  const coverage = (title, field) => {
    const lines = runs.map((run) => run.timeline.map((p) => [spentBy(run.started + p.seconds * 1000), p[field]]));
    const measured = lines.filter((line) => line.some(([, value]) => value));
    return measured.length > 0 && chart(title, measured);
  };
  fill(byId("charts"), {}, [
    chart("Findings", [[[0, 0], ...steps, [totalSeconds, times.length]]]),
    coverage("Basic blocks of LLVM reached", "blocks"),
    coverage("Machine opcodes emitted", "opcodes"),
  ]);
}

// Summary and statistics

function tally(items, field) {
  const count = (value) => items.filter((item) => item[field] === value).length;
  return unique(items.map((item) => item[field])).map((value) => `${count(value)} ${value}`).join(", ");
}

function drawSummary() {
  const tile = (name, value, note) => html("div", { class: "tile" }, name, html("b", {}, value), html("small", {}, note));
  const waiting = findings.filter((f) => ["open", "changed", "back-again"].includes(f.status));
  const programs = sum(runs, (run) => run.programs);
  const most = (field) => Math.max(0, ...runs.map((run) => run.timeline.at(-1)?.[field] ?? 0));
  document.title = `lanefuzz: ${data.folder}`;
  byId("folder").textContent = data.folder;
  fill(byId("tiles"), {}, [
    tile("Findings", number(findings.length), tally(findings, "verdict")),
    tile("Need a look", number(waiting.length), tally(findings, "status")),
    tile("Programs", number(programs), `${number(sum(runs, (run) => run.executed))} executed and compared`),
    tile("Fuzzing time", duration(totalSeconds), lastRun && `${runs.length} ${runs.length > 1 ? "runs, last" : "run,"} on LLVM ${lastRun.llvm}`),
    tile("Corpus", number(data.corpus), most("blocks") ? `${number(most("blocks"))} blocks, ${number(most("opcodes"))} opcodes` : ""),
  ]);
  fill(byId("warnings"), {}, data.warnings.map((warning) => html("li", {}, warning)));
  byId("warnings").hidden = !data.warnings.length;
}

function drawStatistics() {
  const activities = Object.entries(statistics.activities).sort((a, b) => b[1] - a[1]);
  const busy = sum(activities, ([, seconds]) => seconds);
  if (busy) byId("activities").append(`Time: ${activities.map(([name, s]) => `${name} ${number((100 * s) / busy)}%`).join(" · ")}`);
  for (const [id, name] of [["families", "Family"], ["operations", "Operation"]])
    sortableTable(byId(id), [
      { name, value: (row) => row.name, style: "wide mono" },
      numeric("Programs", (row) => row.programs),
      numeric("New coverage", (row) => row.new_coverage),
      numeric("Findings", (row) => row.findings),
      numeric("Time", (row) => row.seconds, duration),
    ])(statistics[id]);
  sortableTable(byId("runs"), [
    { name: "Started (UTC)", value: (run) => run.started, show: (run) => date(run.started) },
    { name: "LLVM", value: (run) => run.llvm },
    { name: "Seed", value: (run) => run.seed },
    { name: "Shard", value: (run) => run.shard },
    numeric("Time", (run) => run.seconds, duration),
    numeric("Programs", (run) => run.programs),
    numeric("A second", (run) => run.programs / (run.seconds || 1)),
    numeric("Executed", (run) => run.executed),
    numeric("Only compiled", (run) => run.only_compiled),
  ])([...runs].reverse());
}

for (const field of ["verdict", "status"])
  fill(byId(field), {}, unique(findings.map((f) => f[field])).map((value) => html("option", {}, value)));
fill(byId("release"), {}, versions.map((value) => html("option", { value }, `Fails on ${value}`)));
for (const input of filters) input.oninput = applyFilters;
window.onhashchange = openLinkedFinding;
drawSummary();
applyFilters();
if (totalSeconds > 0) drawCharts();
else byId("charts").append(html("p", { class: "quiet" }, "No runs are recorded."));
drawStatistics();
openLinkedFinding();
