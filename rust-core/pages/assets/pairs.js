
for (const section of document.querySelectorAll("#pairs")) {
  const { projects, chosen, figures } = JSON.parse(section.dataset.pairing);
  const pickers = [...section.querySelectorAll("select")];
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const row = (tag, cells) => {
    const line = element("tr", "");
    line.append(...cells.map((text) => element(tag, "", text)));
    return line;
  };
  const difference = (name, a, b) => {
    const points = `${a > b ? "+" : a < b ? "−" : ""}${Math.abs(a - b).toFixed(2)}`;
    return row("td", [name, `${a.toFixed(2)}%`, `${b.toFixed(2)}%`, points]);
  };
  const card = ({ title, values, findings, pairs }, a, b) => {
    const table = element("table", "numbers");
    table.createTHead().append(row("th", ["Project", "A", "B", "A − B"]));
    const lines = projects.map((name, at) => difference(name, values[a][at], values[b][at]));
    table.createTBody().append(...lines);
    table.createTFoot().append(difference("Mean", mean(values[a]), mean(values[b])));
    const finding = findings[pairs[Math.max(a, b)][Math.min(a, b)]] ?? "A and B are the same suite.";
    const box = element("div", "");
    box.append(element("h3", "", title), element("p", "finding", finding), table);
    return box;
  };
  const picked = () => pickers.map((picker) => picker.selectedIndex);
  const show = () =>
    section.querySelector(".pair").replaceChildren(...figures.map((it) => card(it, ...picked())));
  pickers.forEach((picker, at) => {
    picker.selectedIndex = (choices.pair ?? chosen)[at];
    picker.addEventListener("change", () => {
      show();
      remember("pair", picked());
    });
  });
  show();
}
