// What the tests' scripts use to act as a reader would. They post what they saw to the outer page.
const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const shown = (selector) => all(selector).filter((it) => it.checkVisibility());
const texts = (selector) => shown(selector).map((it) => it.textContent);
const shownTests = () => texts(".tests td.id");
const enter = (selector, value, event) => {
  one(selector).value = value;
  one(selector).dispatchEvent(new Event(event));
};
const search = (query) => (enter(".tests input", query, "input"), shownTests());
const press = (name) => all("button").find((it) => it.textContent === name).click();
const overflows = (it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1;
const scrollsSideways = () => one("html").scrollWidth > one("html").clientWidth;

function post(found) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  parent.postMessage(JSON.stringify(found).replace(/[<>&\u00a0]/g, escaped), "*");
}
