"use strict";
const UTTERANCES_A_PAGE = 50;
const LINES_A_PAGE = 100;
const element = (id) => document.getElementById(id);
// A row's id, groups and html were escaped when the report was written.
const rows = JSON.parse(element("rows").textContent);
const systems = [...element("system").options].slice(1).map((option) => option.innerHTML);
// A long utterance has several lines, each with a place and figures of its own.
const lines = rows.flatMap((row) => row.lines.map((line) => (
  { row, real: row.real, forgiven: row.errors - row.real, ...line }
)));
const rate = (errors, row) => errors / (row.words || 1);
const percent = (errors, row) => (100 * rate(errors, row)).toFixed(1) + "%";
// Utterances are chosen and sorted by the figures in their headings. A filter may then leave out some of their lines.
const filters = {
  all: () => true,
  real: (line) => line.real > 0,
  script: (line) => line.forgiven > 0,
  clean: (line) => line.row.real === 0,
};
const keys = {
  order: () => 0,
  real: (row) => row.real,
  rate: (row) => rate(row.real, row),
  script: (row) => row.errors - row.real,
};
const entities = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };
let shown = [];
let pageStarts = [0];
let page = 0;

const controls = ["find", "system", "show", "sort"].map(element);
const unescaped = (html) => html.replace(/&[^;]*;/g, (entity) => entities[entity]);
// The query and the text are folded alike, so that case, punctuation and encoding never hide a line.
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\p{Cf}/gu, "").replace(/[\p{P}|]/gu, " ");
const termsOf = (text) => text.split(/\s+/).filter(Boolean);

// 5:07 and 0:05:07 stand for that whole second, and 00:05:07,250 for that instant.
function timeIn(typed) {
  const [, clock, fraction] = typed.match(/^[[(]?(\d+(?::\d\d){1,2})(?:[.,](\d+))?[\])]?$/) ?? [];
  const seconds = clock?.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
  return clock && { seconds: seconds + Number(`0.${fraction ?? 0}`), ticks: fraction ? 1000 : 1 };
}

function isAt(line, { seconds, ticks }) {
  const [start, end, wanted] = [line.start, line.end, seconds].map((time) => Math.floor(time * ticks + 1e-6));
  return start === wanted || (start < wanted && wanted < end);
}

function holds(line, term) {
  line.text ??= folded(unescaped(line.html.replace(/<[^>]*>/g, " ") + line.written));
  line.names ??= termsOf(unescaped([line.row.id, ...line.row.groups, line.start === undefined ? line.place : ""].join(" "))
    .normalize("NFC").toLowerCase());
  const isNamed = line.names.some((name) => (term.mayBePart ? name.includes(term.typed) : name === term.typed));
  return isNamed || (term.time && isAt(line, term.time)) || term.parts.every((part) => line.text.includes(part));
}

function found(query) {
  // Of a cue's two times, the first is the one that finds it.
  const terms = termsOf(query.replace(/-->\s*[\d:.,]*/g, "").normalize("NFC").toLowerCase())
    .map((typed) => ({ typed, time: timeIn(typed), parts: termsOf(folded(typed)) }))
    .filter((term) => term.parts.length);
  // A short word is part of an id only if no line has it, or "hi" would find hi_001 and all the rest.
  for (const term of terms) term.mayBePart = /\d|.../.test(term.typed) || !lines.some((line) => holds(line, term));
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

function select(wantedPage) {
  const system = element("system").value;
  const passes = filters[element("show").value];
  const key = keys[element("sort").value];
  shown = found(element("find").value)
    .filter((line) => (system === "" || line.row.system === Number(system)) && passes(line))
    .sort(({ row: a }, { row: b }) => key(b) - key(a) || a.order - b.order || a.system - b.system);
  paginate();
  page = Math.min(wantedPage, pageStarts.length - 1);
  draw();
}

// Numbers the utterances. A page ends between two of them, unless one is longer than a page.
function paginate() {
  pageStarts = [0];
  shown.forEach((line, at) => {
    const isFirst = shown[at - 1]?.row !== line.row;
    line.number = (shown[at - 1]?.number ?? 0) + isFirst;
    line.nth = isFirst ? 1 : shown[at - 1].nth + 1;
    const start = pageStarts.at(-1);
    const isFull = at - start >= LINES_A_PAGE || line.number - shown[start].number >= UTTERANCES_A_PAGE;
    if (isFull && (line.nth - 1) % LINES_A_PAGE === 0) pageStarts.push(at);
  });
}

function heading(row) {
  const system = systems.length > 1 ? `<b><bdi>${systems[row.system]}</bdi></b> · ` : "";
  const groups = row.groups.filter((group) => group !== row.id).map((group) => ` · <span dir="auto">${group}</span>`);
  const rates = `WER ${percent(row.errors, row)} · SN-WER ${percent(row.sn, row)} · lexical WER ${percent(row.real, row)}`;
  return `<p class="quiet">${system}<bdi>${row.id}</bdi>${groups.join("")} · ${rates}</p>`;
}

function position(first, last) {
  if (!first) return "Nothing matches.";
  const [utterances, ownLines] = [shown.at(-1).number, shown.findLast((line) => line.row === last.row).nth];
  if (first.row !== last.row || ownLines === 1) return `${first.number} to ${last.number} of ${utterances}`;
  return `Lines ${first.nth} to ${last.nth} of ${ownLines}, in utterance ${first.number} of ${utterances}`;
}

function draw() {
  const drawn = shown.slice(pageStarts[page], pageStarts[page + 1]);
  element("utterances").innerHTML = drawn.map((line, at) => [
    drawn[at - 1]?.row === line.row ? "" : `<div class="utterance">${heading(line.row)}`,
    line.place ? `<div class="placed"><b class="place">${line.place}</b>${line.html}</div>` : line.html,
    drawn[at + 1]?.row === line.row ? "" : "</div>",
  ].join("")).join("");
  element("position").textContent = position(drawn[0], drawn.at(-1));
  element("previous").disabled = page === 0;
  element("next").disabled = page === pageStarts.length - 1;
  remember();
}

// For Back and for a reload. A link within the page starts an entry of the history that has no state yet.
function remember() {
  history.replaceState({ values: controls.map((control) => control.value), page }, "");
}

function turn(pages) {
  page += pages;
  draw();
  element("words").scrollIntoView();
}

for (const control of controls) control.addEventListener("input", () => select(0));
element("previous").addEventListener("click", () => turn(-1));
element("next").addEventListener("click", () => turn(1));
addEventListener("hashchange", remember);
history.state?.values.forEach((value, at) => { controls[at].value = value; });
select(history.state?.page ?? 0);
