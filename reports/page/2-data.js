// The campaign, as HtmlReport.cpp writes it. A summary of every finding is read at once. Tests,
// traces and the words to search come in batches, which are read when they are first needed.

/**
 * @typedef {Object} Finding
 * @property {string} id
 * @property {string[]} merged The ids that were merged into it.
 * @property {string} verdict
 * @property {string} title
 * @property {string} status
 * @property {string} llvm The version that it was found on.
 * @property {string} flags
 * @property {string} range The releases that fail, in words.
 * @property {string} results One letter of RESULTS for each of data.compilers.
 * @property {string[]} cpus
 * @property {boolean} ordinary
 * @property {boolean} emulated
 * @property {number} count
 * @property {number} time
 * @property {number} rank Its place among all findings.
 * @property {Bug} bug
 *
 * @typedef {Object} Bug
 * @property {string} status
 * @property {string} link
 * @property {string[]} reasons
 * @property {boolean} needs_a_look
 * @property {boolean} not_reported
 * @property {Finding[]} findings The best one to report comes first.
 */

const data = JSON.parse(byId("data").textContent);
/** @type {Bug[]} */
const bugs = JSON.parse(byId("bugs").textContent);
/** @type {Finding[]} */
const findings = bugs.flatMap((bug) => bug.findings.map((f) => Object.assign(f, { bug })));
const findingById = new Map();
findings.forEach((f, rank) => {
  f.rank = rank;
  for (const id of [f.id, ...f.merged]) findingById.set(id, f);
});
const { runs } = data.statistics;

const RESULTS = { P: "passes", F: "fails", D: "differs", U: "n/a" };
/** @param {Finding} f @param {string} compiler @returns {string|undefined} */
const resultOn = (f, compiler) => RESULTS[f.results[data.compilers.indexOf(compiler)]];

async function readBatch(id) {
  const element = byId(id);
  if (!element.hasAttribute("data-deflated")) return JSON.parse(element.textContent);
  const text = atob(element.textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}
const batches = new Map();
function batch(kind, index) {
  const id = `${kind}-${index}`;
  if (!batches.has(id)) batches.set(id, readBatch(id));
  return batches.get(id);
}

/** @param {Finding} f */
const detailsOf = async (f) => (await batch("details", Math.floor(f.rank / data.batch)))[f.rank % data.batch];

/**
 * Returns the test for whether a finding has each word of the query, as part of any of its own.
 * @param {string} query
 * @returns {Promise<function(Finding): boolean>}
 */
async function searchFor(query) {
  // The index has only its ASCII letters in lower case.
  const words = unique(query.replace(/[A-Z]/g, (c) => c.toLowerCase()).split(/\s+/).filter(Boolean));
  if (!words.length) return () => true;
  const count = Math.ceil(findings.length / data.batch);
  const indexes = await Promise.all(Array.from({ length: count }, (_, i) => batch("words", i)));
  const hits = words.map((word) => {
    const found = new Uint8Array(findings.length);
    indexes.forEach((index, i) => {
      for (const [known, places] of index) if (known.includes(word)) for (const at of places) found[i * data.batch + at] = 1;
    });
    return found;
  });
  return (f) => hits.every((found) => found[f.rank]);
}
