// Uses the report as a reader would, and posts what it saw to the page around the frame.
const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const shownTests = () => all(".tests td.id").map((cell) => cell.textContent);
const enter = (selector, value, event) => {
  one(selector).value = value;
  one(selector).dispatchEvent(new Event(event));
};

const found = { title: document.title, scripts: all("script").length, images: all("img").length };
found.first = shownTests();
one(".more").click();
found.afterMore = shownTests().length;
enter(".tests input", QUERY, "input");
found.searched = shownTests();
enter(".tests input", "", "input");
enter(".tests select", "kept", "change");
found.keptStatus = one(".tests output").textContent;
all("#ranking button").at(-1)?.click();
found.lastScenario = one("#ranking .panel:not([hidden]) .note")?.textContent;
found.visibleCharts = all("figure > svg").filter((chart) => chart.clientWidth > 200).length;
found.scrollsSideways = document.documentElement.scrollWidth > document.documentElement.clientWidth;

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
parent.postMessage(JSON.stringify(found).replace(/[<>&]/g, escaped), "*");
