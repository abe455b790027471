
const element = (tag, className, textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });

// The package is dimmed, and a long id breaks before its method.
function showId(cell, id) {
  const [, prefix = "", type, method] = id.match(/^([^#]*\.(?=[^#]*#))?([^#]*)(.*)$/s);
  cell.className = "id";
  cell.append(element("span", "", prefix), type, element("wbr", ""), method);
}

const plain = (text) => text.toLowerCase().replace(/[#$/\\]|::/g, ".");

// Ways to take a query, the most literal first. IDEs, Surefire, Gradle and stack traces each spell
// a test in their own: adds(p.CalcTest), CalcTest > adds(int)[1], at p.CalcTest.adds(CalcTest.java:9).
function readings(query) {
  const words = (text) => plain(text).split(/[\s>]+/).filter(Boolean);
  const name = query
    .replace(/^\s*(\[[A-Z]+\]\s*)?(at\s+)?/, "")
    .replace(/(:\d+\b|\s(--|»|FAILED|PASSED|SKIPPED|Time elapsed)).*/, "")
    .replace(/\[.*?\]|(^|\S*\/)src\/\w+\/\w+\/|\.(java|kt|groovy|class)\b/g, " ");
  return [query, name.replace(/[()]/g, " "), name.replace(/\(.*/, "")].map(words);
}

const QUOTINGS = {
  shell: (id) => `'${id.replaceAll("'", `'\\''`)}'`,
  xml: (id) => id.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  // A properties file is read as Latin-1.
  properties: (id) =>
    id.replace(/[^ -[\]-~]/g, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`),
  json: JSON.stringify,
};

function howToKeep(id, snippets) {
  const details = element("details", "keep");
  details.append(element("summary", "", "Keep it"));
  for (const { purpose, before, quoting, after } of snippets) {
    const line = before + QUOTINGS[quoting](id) + after;
    details.append(element("p", "", purpose), element("code", "", line));
  }
  return details;
}

document.querySelectorAll(".tests").forEach((section, number) => {
  const FIRST_ROWS = 25;
  const MORE_ROWS = 200;
  const STAND_INS_SHOWN = 3;
  const [search, filter, status, body, more] = ["input", "select", "output", "tbody", ".more"].map(
    (part) => section.querySelector(part),
  );
  const { rows, texts, verdicts, snippets } = JSON.parse(section.dataset.tests);
  const tests = rows
    .map(([id, kept, millis, time, reason, remark, standIns, invocations]) => ({
      ...{ id, kept, millis, time, standIns, invocations },
      ...{ reason: texts[reason], remark: texts[remark], text: plain(`${id} ${texts[reason]}`) },
    }))
    .sort((a, b) => b.millis - a.millis);
  let matches = tests;

  const evidence = ({ standIns, remark }) => {
    const names = standIns.slice(0, STAND_INS_SHOWN).map((index) => rows[index][0]);
    const short = names.map((id) => id.replace(/^[^#]*\.(?=[^#]*#)/, "")).join(", ");
    const rest = standIns.length > names.length ? ` and ${standIns.length - names.length} more` : "";
    return [names.length && `Stand-ins: ${short}${rest}`, remark].filter(Boolean);
  };
  const append = (count) => {
    for (const test of matches.slice(body.rows.length, body.rows.length + count)) {
      const row = body.insertRow();
      row.className = test.kept ? "kept" : "dropped";
      showId(row.insertCell(), test.id);
      if (test.invocations > 1) row.cells[0].append(element("span", "", ` ×${test.invocations}`));
      const reason = element("td", "reason", test.reason);
      reason.append(...evidence(test).map((line) => element("small", "", line)));
      if (!test.kept && snippets.length) reason.append(howToKeep(test.id, snippets));
      const verdict = element("td", "verdict", verdicts[test.kept ? 0 : 1]);
      row.append(verdict, element("td", "time", test.time), reason);
    }
    more.hidden = body.rows.length === matches.length;
  };
  const refresh = (rowsShown) => {
    let named = [];
    for (const words of readings(search.value)) {
      if (named.length || (!words.length && search.value.trim())) continue;
      named = tests.filter((test) => words.every((word) => test.text.includes(word)));
    }
    matches = named.filter((test) => !filter.value || test.kept === (filter.value === "kept"));
    const count = (all) => all.reduce((sum, test) => sum + test.invocations, 0).toLocaleString("en");
    status.textContent = `${count(matches)} of ${count(tests)}`;
    body.replaceChildren();
    append(rowsShown);
  };
  const after = (change) => () => {
    change();
    remember(`tests ${number}`, [search.value, filter.value, body.rows.length]);
  };

  search.addEventListener("input", after(() => refresh(FIRST_ROWS)));
  filter.addEventListener("change", after(() => refresh(FIRST_ROWS)));
  more.addEventListener("click", after(() => append(MORE_ROWS)));
  let shown;
  [search.value, filter.value, shown] = choices[`tests ${number}`] ?? ["", "", 0];
  refresh(Math.max(shown, FIRST_ROWS));
});
