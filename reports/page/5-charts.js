// Findings and coverage against fuzzing time, with one colour for each LLVM.

const totalSeconds = sum(runs, (run) => run.seconds);
/** The fuzzing time that all runs together had used at a moment. */
const spentBy = (time) => sum(runs, (run) => Math.min(Math.max((time - run.started) / 1000, 0), run.seconds));
const fuzzedVersions = unique([...runs, ...findings].map(({ llvm }) => llvm)).sort(collate);
const seriesStyle = (llvm) => `series-${fuzzedVersions.indexOf(llvm) % 6}`;

function ticks(limit, least) {
  const rough = Math.max(limit / 5, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  return Array.from({ length: Math.max(Math.ceil(limit / step), 1) + 1 }, (_, i) => i * step);
}

/** @param {{llvm: string, points: number[][]}[]} lines A point is [seconds, value]. */
function chart(title, lines) {
  const [width, height, left, right, top, bottom] = [420, 200, 44, 22, 12, 26];
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;
  const unit = timeUnit(totalSeconds);
  const xs = ticks(totalSeconds / unit[0], 0.1).map((tick) => tick * unit[0]).filter((tick) => tick <= totalSeconds);
  const ys = ticks(lines.flatMap(({ points }) => points).reduce((most, [, value]) => Math.max(most, value), 0), 1);
  const x = (seconds) => left + ((width - left - right) * seconds) / totalSeconds;
  const y = (value) => height - bottom - ((height - top - bottom) * value) / ys.at(-1);
  const path = (points) => unique(points.map(([s, v]) => `${x(s).toFixed(1)},${y(v).toFixed(1)}`)).join(" ");
  const key = (llvm) => html("span", {}, html("i", { class: seriesStyle(llvm) }), `LLVM ${llvm}`);
  return html("figure", {}, html("figcaption", {}, title),
    html("div", { class: "legend quiet" }, unique(lines.map(({ llvm }) => llvm)).sort(collate).map(key)),
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title },
      ys.map((v) => svg("line", { x1: left, x2: width - right, y1: y(v), y2: y(v) })),
      ys.map((v) => svg("text", { x: left - 6, y: y(v) + 4, "text-anchor": "end" }, compact(v))),
      xs.map((s) => svg("text", { x: x(s), y: height - 8, "text-anchor": "middle" }, duration(s, unit))),
      lines.map(({ llvm, points }) => svg("polyline", { class: seriesStyle(llvm), points: path(points) }))));
}

function drawCharts() {
  function found(llvm) {
    const times = findings.filter((f) => f.llvm === llvm).map((f) => spentBy(f.time)).sort((a, b) => a - b);
    return { llvm, points: [[0, 0], ...times.flatMap((s, i) => [[s, i], [s, i + 1]]), [totalSeconds, times.length]] };
  }
  function coverage(title, field) {
    const line = (run) => ({ llvm: run.llvm, points: run.timeline.map((p) => [spentBy(run.started + p.seconds * 1000), p[field]]) });
    const measured = runs.map(line).filter(({ points }) => points.some(([, value]) => value));
    return measured.length > 0 && chart(title, measured);
  }
  fill(byId("charts"), {}, totalSeconds > 0
    ? [chart("Findings", fuzzedVersions.map(found)), coverage("Basic blocks of LLVM reached", "blocks"), coverage("Machine opcodes emitted", "opcodes")]
    : [html("p", { class: "quiet" }, "No runs are recorded.")]);
}
