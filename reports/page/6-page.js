// The summary, the statistics, and the start of the page.

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) || 0) + 1);
  return [...counts].map(([value, count]) => `${number(count)} ${value}`).join(", ");
}

function drawSummary() {
  const tile = (name, value, note) => html("div", { class: "tile" }, name, html("b", {}, value), html("small", {}, note));
  const most = (field) => Math.max(0, ...runs.flatMap((run) => run.timeline.slice(-1).map((point) => point[field])));
  document.title = `lanefuzz: ${data.folder}`;
  byId("folder").textContent = data.folder;
  fill(byId("tiles"), {}, [
    tile("Bugs", number(bugs.length), `${counted(findings.length, "finding")}: ${tally(findings.map((f) => f.verdict))}`),
    tile("Need a look", number(bugs.filter((bug) => bug.needs_a_look).length), "not marked, and not fixed in the newest compiler"),
    tile("Programs", number(sum(runs, (run) => run.programs)), `${number(sum(runs, (run) => run.executed))} executed and compared`),
    tile("Fuzzing time", duration(totalSeconds), runs.length > 0 && `${counted(runs.length, "run")}, the last on LLVM ${runs.at(-1).llvm}`),
    tile("Corpus", number(data.corpus), most("blocks") ? `${number(most("blocks"))} blocks, ${number(most("opcodes"))} opcodes` : ""),
  ]);
  fill(byId("warnings"), {}, data.warnings.map((warning) => html("li", {}, warning)));
  byId("warnings").hidden = !data.warnings.length;
}

function drawStatistics() {
  const activities = Object.entries(data.statistics.activities).sort((a, b) => b[1] - a[1]);
  const busy = sum(activities, ([, seconds]) => seconds);
  if (busy) byId("activities").append(`Time: ${activities.map(([name, s]) => `${name} ${number((100 * s) / busy)}%`).join(" · ")}`);
  for (const [id, name] of [["families", "Family"], ["operations", "Operation"]])
    plainTable(byId(id), [
      { name, value: (row) => row.name, style: "wide mono" },
      numeric("Programs", (row) => row.programs),
      numeric("New coverage", (row) => row.new_coverage),
      numeric("Findings", (row) => row.findings),
      numeric("Time", (row) => row.seconds, duration),
    ], data.statistics[id]);
  plainTable(byId("runs"), [
    { name: "Started (UTC)", value: (run) => run.started, show: (run) => date(run.started) },
    { name: "LLVM", value: (run) => run.llvm },
    { name: "Seed", value: (run) => run.seed },
    { name: "Shard", value: (run) => run.shard },
    numeric("Time", (run) => run.seconds, duration),
    numeric("Programs", (run) => run.programs),
    numeric("A second", (run) => run.programs / (run.seconds || 1)),
    numeric("Executed", (run) => run.executed),
    numeric("Only compiled", (run) => run.only_compiled),
  ], [...runs].reverse());
}

drawSummary();
setUpFilters();
drawCharts();
drawStatistics();
window.onhashchange = followAddress;
followAddress();
