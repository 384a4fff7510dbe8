"use strict";
const PAGE_SIZE = 50;
const element = (id) => document.getElementById(id);
// A row's id and html were escaped when the report was written.
const rows = JSON.parse(element("rows").textContent);
const systems = [...element("system").options].slice(1).map((option) => option.innerHTML);
// A long utterance has several lines, each with a place and figures of its own.
const lines = rows.flatMap((row) => row.lines.map((line) => (
  { row, before: 0, words: row.words, real: row.real, forgiven: row.errors - row.real, ...line }
)));
const rate = (errors, counted) => errors / (counted.words || 1);
const percent = (errors, row) => (100 * rate(errors, row)).toFixed(1) + "%";
const filters = {
  all: () => true,
  real: (line) => line.real > 0,
  script: (line) => line.forgiven > 0,
  clean: (line) => line.real === 0,
};
const keys = {
  order: () => 0,
  real: (line) => line.real,
  rate: (line) => rate(line.real, line),
  script: (line) => line.forgiven,
};
const entities = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };
let shown = [];
let page = 0;
let applied = "";

const controls = ["find", "system", "show", "sort"].map(element);
const settings = () => JSON.stringify(controls.map((control) => control.value));
const unescaped = (html) => html.replace(/&[^;]*;/g, (entity) => entities[entity]);
// The query and the text are folded alike, so that case, punctuation and encoding never hide a line.
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\p{Cf}/gu, "").replace(/[\p{P}|]/gu, " ");
const termsOf = (text) => text.split(/\s+/).filter(Boolean);

function holds(line, term) {
  line.text ??= folded(unescaped(line.html.replace(/<[^>]*>/g, " ") + line.written));
  line.names ??= termsOf(`${unescaped(line.row.id)} ${line.place ?? ""}`.normalize("NFC").toLowerCase());
  // Part of an id counts only with a digit in it, or the word "hi" would find hi_001 and all the rest.
  const isNamed = line.names.some((name) => (term.hasDigit ? name.includes(term.typed) : name === term.typed));
  return isNamed || term.parts.every((part) => line.text.includes(part));
}

function found(query) {
  const terms = termsOf(query.normalize("NFC").toLowerCase())
    .map((typed) => ({ typed, hasDigit: /\d/.test(typed), parts: termsOf(folded(typed)) }))
    .filter((term) => term.parts.length);
  const whole = lines.filter((line) => terms.every((term) => holds(line, term)));
  if (whole.length) return whole;
  // A sentence may run on from one line into the next ones.
  for (const length of [2, 3, 4]) {
    const runs = lines
      .map((first, at) => lines.slice(at, at + length).filter((line) => line.row === first.row))
      .filter((run) => terms.every((term) => run.some((line) => holds(line, term))));
    if (runs.length) return [...new Set(runs.flat())];
  }
  return [];
}

function select() {
  const system = element("system").value;
  const passes = filters[element("show").value];
  const key = keys[element("sort").value];
  shown = found(element("find").value)
    .filter((line) => (system === "" || line.row.system === Number(system)) && passes(line))
    .sort((a, b) => key(b) - key(a) || a.row.order - b.row.order || a.before - b.before || a.row.system - b.row.system);
  applied = settings();
  page = 0;
  draw();
}

function heading(row) {
  const system = systems.length > 1 ? `<b><bdi>${systems[row.system]}</bdi></b> · ` : "";
  const rates = `WER ${percent(row.errors, row)} · SN-WER ${percent(row.sn, row)} · lexical WER ${percent(row.real, row)}`;
  return `<p class="quiet">${system}<bdi>${row.id}</bdi> · ${rates}</p>`;
}

function draw() {
  const first = page * PAGE_SIZE;
  const last = Math.min(first + PAGE_SIZE, shown.length);
  element("utterances").innerHTML = shown.slice(first, last).map((line, at, drawn) => {
    const words = line.place ? `<div class="placed"><b class="place">${line.place}</b>${line.html}</div>` : line.html;
    return `<div class="utterance">${drawn[at - 1]?.row === line.row ? "" : heading(line.row)}${words}</div>`;
  }).join("");
  element("position").textContent = shown.length ? `${first + 1} to ${last} of ${shown.length}` : "Nothing matches.";
  element("previous").disabled = page === 0;
  element("next").disabled = last === shown.length;
}

function turn(pages) {
  page += pages;
  draw();
  element("find").scrollIntoView();
}

for (const control of controls) control.addEventListener("input", select);
element("previous").addEventListener("click", () => turn(-1));
element("next").addEventListener("click", () => turn(1));
// After Back, a browser puts the controls' values back only once this script has run.
addEventListener("pageshow", () => setTimeout(() => settings() === applied || select()));
select();
