// The table of bugs, with its filters. All that it shows follows from `view`, which is also the
// fragment of the page's address, so a reload or a copied link gives the same view.

const ROWS_A_PAGE = 100;
const FILTERS = ["search", "verdict", "status", "cpu", "passes", "fails", "ordinary"];
/** Besides the filters: sort, page, open (ids), and show (an id to show whatever the filters say). */
const NO_VIEW = Object.fromEntries([...FILTERS, "sort", "page", "open", "show"].map((key) => [key, ""]));
let view = { ...NO_VIEW };

const addressOf = (fields) => `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
const openIds = () => view.open.split(",").filter(Boolean);
const anchor = (f) => `finding-${encodeURIComponent(f.id)}`;
const isNew = (f) => runs.length > 0 && runs[0].started < data.new_since && f.time >= data.new_since;

function remember(changes) {
  Object.assign(view, changes);
  history.replaceState(null, "", addressOf(view));
}

/** @param {Finding} f */
function passesFilters(f) {
  const statuses = [f.status, f.bug.needs_a_look && "needs-a-look", f.bug.not_reported && "not-reported"];
  return (!view.verdict || f.verdict === view.verdict) && (!view.status || statuses.includes(view.status)) &&
    (!view.cpu || f.cpus.includes(view.cpu)) && (!view.ordinary || f.ordinary) &&
    (!view.passes || resultOn(f, view.passes) === "passes") && (!view.fails || resultOn(f, view.fails) === "fails");
}

/** The address of the present view with this finding open. A click goes there without the filters being lost. */
function linkTo(f) {
  const element = html("a", { href: `#${anchor(f)}` }, f.id);
  const aim = () => (element.href = addressOf({ ...view, page: "", open: unique([...openIds(), f.id]).join(), show: f.id }));
  for (const event of ["focus", "pointerenter", "pointerdown"]) element.addEventListener(event, aim);
  return element;
}

// A row is {f, leads}. The first finding of a bug that passes the filters leads the others.
/** @type {Column[]} */
const bugColumns = [
  { name: "Rank", value: ({ f }) => f.rank, style: "rank quiet", show: ({ f, leads }) => leads && f.bug.place },
  { name: "ID", value: ({ f }) => f.id, style: "mono bare", show: ({ f }) => linkTo(f) },
  { name: "Verdict", value: ({ f }) => f.verdict, style: "bare", show: ({ f }) => [badge(f.verdict), f.emulated && badge("emulated")] },
  {
    name: "Title",
    value: ({ f }) => f.title,
    style: "wide",
    show: ({ f, leads }) => [
      html("code", {}, f.title),
      html("small", { class: "mono" }, f.flags),
      leads && html("small", { class: "reasons" }, f.bug.reasons.join(" · ")),
    ],
  },
  { name: "Fails on", value: ({ f }) => f.range },
  numeric("Hits", ({ f }) => f.count),
  { name: "First seen", value: ({ f }) => f.time, style: "quiet", show: ({ f }) => date(f.time) },
  {
    name: "Status",
    value: ({ f }) => f.status,
    style: "bare",
    show: ({ f }) => [badge(f.status), isNew(f) && badge("new"), f.bug.link && html("small", {}, link(f.bug.link, f.bug.link.replace(/^.*\/(?=\d+$)/, "#")))],
  },
];
bugs.forEach((bug, index) => (bug.place = index + 1));

/** The row of a finding, and the one below it that a click, Enter or Space opens. */
function findingRows(item) {
  const { f, leads } = item;
  const row = fill(rowOf(item, bugColumns), { class: leads ? "finding" : "finding variant", id: anchor(f), tabindex: 0 }, []);
  const cell = html("td", { colspan: bugColumns.length });
  const details = html("tr", { class: "details" }, cell);
  async function update() {
    details.hidden = !openIds().includes(f.id);
    row.ariaExpanded = !details.hidden;
    if (details.hidden) return;
    const found = await detailsOf(f);
    if (!cell.firstChild) fill(cell, {}, describe(f, found));
  }
  function toggle() {
    remember({ open: (details.hidden ? [...openIds(), f.id] : openIds().filter((id) => id !== f.id)).join() });
    update();
  }
  row.onclick = (event) => {
    const selected = getSelection();
    if (!event.target.closest("a") && (selected.isCollapsed || !row.contains(selected.anchorNode))) toggle();
  };
  row.onkeydown = (event) => {
    if (event.target !== row || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    toggle();
  };
  update();
  return [row, details];
}

/** @type {Column[]} */
const releaseColumns = [
  { name: "ID", value: linkTo, style: "mono bare" },
  { name: "Title", value: (f) => f.title, style: "wide mono" },
  ...data.compilers.map((name) => ({
    name,
    style: "center",
    value: (f) => resultOn(f, name) && badge(resultOn(f, name).replace("/", ""), resultOn(f, name)),
  })),
];

const showBugs = makeTable(byId("findings"), bugColumns, (sort) => change({ sort }));
const showReleases = makeTable(byId("releases"), releaseColumns);

let drawings = 0;
async function drawBugs() {
  const drawing = ++drawings;
  byId("findings").ariaBusy = true;
  const matches = await searchFor(view.search);
  if (drawing !== drawings) return;
  const pinned = findingById.get(view.show);
  const leaders = [];
  for (const bug of bugs) {
    const [f, ...others] = bug.findings.filter((each) => each === pinned || (passesFilters(each) && matches(each)));
    if (f) leaders.push({ f, leads: true, others });
  }
  const rows = sorted(leaders, bugColumns, view.sort).flatMap((row) => [row, ...row.others.map((f) => ({ f }))]);
  const pages = Math.max(1, Math.ceil(rows.length / ROWS_A_PAGE));
  const wanted = pinned ? Math.floor(rows.findIndex(({ f }) => f === pinned) / ROWS_A_PAGE) + 1 : parseInt(view.page);
  const page = Math.min(Math.max(wanted || 1, 1), pages);
  const visible = rows.slice((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE);

  showBugs(visible.flatMap(findingRows), view.sort);
  showReleases(visible.map(({ f }) => rowOf(f, releaseColumns)));
  byId("shown").textContent = `${number(leaders.length)} of ${counted(bugs.length, "bug")}, with ${counted(rows.length, "finding")}.` +
    `${view.sort ? "" : " The first is the one to report first."} Open a row for its test and trace.`;
  byId("pager").hidden = pages === 1;
  byId("page").textContent = `Page ${page} of ${pages}`;
  for (const [id, to] of [["previous", page - 1], ["next", page + 1]]) {
    byId(id).disabled = to < 1 || to > pages;
    byId(id).onclick = () => change({ page: to }).then(() => goTo(byId("findings-section")));
  }
  byId("findings").ariaBusy = false;
}

function goTo(element) {
  element.scrollIntoView();
  element.focus({ preventScroll: true });
}

function change(changes) {
  remember({ page: "", show: "", ...changes });
  for (const name of FILTERS) {
    const input = byId(name);
    if (input.type === "checkbox") input.checked = Boolean(view[name]);
    else if (input.value !== view[name]) input.value = view[name];
  }
  return drawBugs();
}

/** Follows the address: a whole view, or "#finding-ID", which adds a finding to the present one. */
async function followAddress() {
  const fragment = location.hash.slice(1);
  const section = byId(fragment.endsWith("-section") ? fragment : "findings-section");
  const fields = new URLSearchParams(fragment.replace(/^finding-/, "show="));
  if (!fragment.startsWith("finding-") && !fragment.endsWith("-section")) view = { ...NO_VIEW };
  for (const key of Object.keys(NO_VIEW)) view[key] = fields.get(key) || view[key];
  if (fragment.startsWith("finding-")) view.open += `,${view.show}`;
  view.open = unique(openIds().filter((id) => findingById.has(id)).map((id) => findingById.get(id).id)).join();
  await change({ ...view });
  if (fields.has("show") && findingById.has(view.show)) goTo(byId(anchor(findingById.get(view.show))));
  else if (section && section.id === fragment) goTo(section);
}

function setUpFilters() {
  const offer = (name, values, text = (value) => value) =>
    fill(byId(name), {}, values.map((value) => html("option", { value }, text(value))));
  offer("verdict", unique(findings.map((f) => f.verdict)));
  offer("status", unique(findings.map((f) => f.status)));
  offer("cpu", unique(findings.flatMap((f) => f.cpus)).sort(collate));
  offer("passes", data.compilers, (name) => `Passes on ${name}`);
  offer("fails", data.compilers, (name) => `Fails on ${name}`);
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("filters").oninput = ({ target }) => change({ [target.name]: target.type === "checkbox" && !target.checked ? "" : target.value });
  byId("clear").onclick = () => change(NO_VIEW);

  const fuzzed = data.compilers.findLastIndex((name) => runs.some((run) => name.startsWith(run.llvm)));
  const [passes, fails] = data.compilers.slice(0, fuzzed + 1 || undefined).slice(-2);
  if (!fails) return;
  Object.assign(byId("regressions"), { hidden: false, textContent: `Regressions in ${fails}`, onclick: () => change({ passes, fails }) });
}
