"use strict";
const PAGE_SIZE = 50;
const element = (id) => document.getElementById(id);
// A row's id and html were escaped when the report was written.
const rows = JSON.parse(element("rows").textContent);
const systems = [...element("system").options].slice(1).map((option) => option.innerHTML);
const forgiven = (row) => row.errors - row.real;
const rate = (errors, row) => errors / (row.words || 1);
const percent = (errors, row) => (100 * rate(errors, row)).toFixed(1) + "%";
const filters = {
  all: () => true,
  real: (row) => row.real > 0,
  script: (row) => forgiven(row) > 0,
  clean: (row) => row.real === 0,
};
const keys = {
  order: () => 0,
  real: (row) => row.real,
  rate: (row) => rate(row.real, row),
  script: forgiven,
};
const entities = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };
let shown = [];
let page = 0;

function searchable(row) {
  row.text ??= (row.id + " " + row.html.replace(/<[^>]*>/g, " "))
    .replace(/&[^;]*;/g, (entity) => entities[entity]).toLowerCase();
  return row.text;
}

function select() {
  const terms = element("find").value.normalize("NFC").toLowerCase().split(/\s+/).filter(Boolean);
  const system = element("system").value;
  const passes = filters[element("show").value];
  const key = keys[element("sort").value];
  shown = rows
    .filter((row) => (system === "" || row.system === Number(system)) && passes(row))
    .filter((row) => terms.every((term) => searchable(row).includes(term)))
    .sort((a, b) => key(b) - key(a) || a.order - b.order || a.system - b.system);
  page = 0;
  draw();
}

function draw() {
  const first = page * PAGE_SIZE;
  const last = Math.min(first + PAGE_SIZE, shown.length);
  element("utterances").innerHTML = shown.slice(first, last).map((row) => {
    const system = systems.length > 1 ? `<b><bdi>${systems[row.system]}</bdi></b> · ` : "";
    const rates = `WER ${percent(row.errors, row)} · SN-WER ${percent(row.sn, row)} · lexical WER ${percent(row.real, row)}`;
    return `<div class="utterance"><p class="quiet">${system}<bdi>${row.id}</bdi> · ${rates}</p>${row.html}</div>`;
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

for (const id of ["find", "system", "show", "sort"]) element(id).addEventListener("input", select);
element("previous").addEventListener("click", () => turn(-1));
element("next").addEventListener("click", () => turn(1));
select();
