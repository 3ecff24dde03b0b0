// What an open finding shows.

function highlight(ir) {
  const kinds = [null, "ir-comment", "ir-global", "ir-local", "ir-type"];
  const tokens = /(;.*)|(@[\w.$-]+)|(%[\w.$-]+)|(<\d+ x \w+>|\b(?:i\d+|ptr|void|half|bfloat|float|double)\b)/;
  return ir.split(tokens).map((text, i) => (text && kinds[i % 5] ? html("span", { class: kinds[i % 5] }, text) : text));
}

/** Text under a heading, with a button that copies it. */
function block(title, text, { content = text, open = true } = {}) {
  if (!text.trim()) return null;
  const pre = html("pre", { tabindex: 0 }, content);
  const copy = html("button", { type: "button", class: "copy", "aria-label": `Copy ${title}` }, "Copy");
  const details = html("details", {}, html("summary", {}, title), pre);
  details.open = open;
  let timer;
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      details.open = true;
      getSelection().selectAllChildren(pre);
      copy.textContent = "Selected";
    }
    clearTimeout(timer);
    timer = setTimeout(() => (copy.textContent = "Copy"), 1500);
  };
  return html("div", { class: "block" }, copy, details);
}

/** @param {Finding} f @param {Object} d What detailsOf() gives for it. */
function describe(f, d) {
  const code = (text) => text && html("code", {}, text);
  const lines = (items) => items.length > 0 && items.map((item) => html("div", {}, item));
  const facts = [
    ["Signature", code(d.signature)],
    ["Also seen as", lines(d.other_titles)],
    ["Also known as", f.merged.join(", ")],
    ["Pass", d.pass],
    ["Suspects", lines(d.suspects.map(code))],
    ["Needs", d.reduced ? code(d.key) : "The case is not reduced."],
    ["CPUs", f.cpus.join(", ")],
    ["Note", d.note],
    ["Releases", lines(d.releases)],
    ["Rechecks", lines(d.history)],
    ["Link", link(f.bug.link)],
    ["Test", [code(d.path), d.explorer && " · ", link(d.explorer, "open in Compiler Explorer")]],
  ];
  return [
    html("dl", {}, facts.map(([name, value]) => value && [html("dt", {}, name), html("dd", {}, value)])),
    block(f.verdict === "wrong-code" ? "Wrong result" : "Trace", d.log),
    block("Function", d.function, { content: highlight(d.function) }),
    block("Command", d.command),
    block("In C", d.c),
    block("test.ll", d.test, { content: highlight(d.test), open: false }),
    block("Issue draft", d.draft, { open: false }),
  ];
}
