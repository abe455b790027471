"use strict";

for (const choices of document.querySelectorAll(".choices")) {
  const buttons = [...choices.children];
  const panels = choices.parentElement.querySelectorAll(":scope > .panel");
  for (const chosen of buttons) {
    chosen.addEventListener("click", () => {
      buttons.forEach((button, index) => {
        button.setAttribute("aria-pressed", button === chosen);
        panels[index].hidden = button !== chosen;
      });
    });
  }
}

// The package is dimmed, and a long id breaks before its method.
function showId(cell, id) {
  const [, prefix = "", type, method] = id.match(/^([^#]*\.(?=[^#]*#))?([^#]*)(.*)$/s);
  const dimmed = Object.assign(document.createElement("span"), { textContent: prefix });
  cell.className = "id";
  cell.append(dimmed, type, document.createElement("wbr"), method);
}

for (const section of document.querySelectorAll(".tests")) {
  const FIRST_ROWS = 25;
  const MORE_ROWS = 200;
  const [search, filter, status, body, more] = ["input", "select", "output", "tbody", ".more"].map(
    (part) => section.querySelector(part),
  );
  const tests = JSON.parse(section.dataset.rows).map(([id, kept, time, reason]) => {
    const verdict = kept ? "kept" : "dropped";
    return { id, verdict, time, reason, text: `${id} ${reason}`.toLowerCase() };
  });
  let matches = tests;

  const append = (count) => {
    for (const test of matches.slice(body.rows.length, body.rows.length + count)) {
      const row = body.insertRow();
      row.className = test.verdict;
      showId(row.insertCell(), test.id);
      for (const field of ["verdict", "time", "reason"]) {
        Object.assign(row.insertCell(), { className: field, textContent: test[field] });
      }
    }
    more.hidden = body.rows.length === matches.length;
  };
  const refresh = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    matches = tests.filter(
      (test) =>
        (!filter.value || test.verdict === filter.value) &&
        words.every((word) => test.text.includes(word)),
    );
    status.textContent = [matches, tests].map((it) => it.length.toLocaleString("en")).join(" of ");
    body.replaceChildren();
    append(FIRST_ROWS);
  };

  search.addEventListener("input", refresh);
  filter.addEventListener("change", refresh);
  more.addEventListener("click", () => append(MORE_ROWS));
  refresh();
}
