"use strict";

// What the reader chose is kept with the page's entry in the history, for Back and for reloading.
const choices = history.state ?? {};
function remember(name, value) {
  choices[name] = value;
  history.replaceState(choices, "");
}

document.querySelectorAll(".choices").forEach((group, number) => {
  const buttons = [...group.children];
  const panels = group.parentElement.querySelectorAll(":scope > .panel");
  const show = (chosen) =>
    buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", index === chosen);
      panels[index].hidden = index !== chosen;
    });
  buttons.forEach((button, index) => {
    button.addEventListener("click", () => {
      show(index);
      remember(`tab ${number}`, index);
    });
    if (choices[`tab ${number}`] === index) show(index);
  });
});

// A finger is wider than a dot, and several dots may lie on one spot.
for (const chart of document.querySelectorAll(".scatter")) {
  const SAME_SPOT = 2;
  const dots = [...chart.querySelectorAll(".dot")];
  const pick = (picked) => {
    dots.forEach((dot) => dot.classList.toggle("picked", picked.includes(dot)));
    const lines = picked.map((dot) => dot.textContent.replaceAll("\n", " · "));
    chart.querySelector("output").textContent = lines.join("\n");
  };
  chart.querySelector("svg").addEventListener("click", ({ clientX, clientY }) => {
    const distances = dots
      .map((dot) => dot.getBoundingClientRect())
      .map(({ x, y, width }) => Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY));
    pick(dots.filter((_, index) => distances[index] <= Math.min(...distances) + SAME_SPOT));
  });

  // Tab stops at one dot, and the arrow keys lead to the others from left to right.
  const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
  const across = (dot) => parseFloat(dot.getAttribute("cx"));
  const ordered = [...dots].sort((a, b) => across(a) - across(b));
  const stopAt = (stop) => dots.forEach((dot) => (dot.tabIndex = dot === stop ? 0 : -1));
  stopAt(dots.at(-1));
  ordered.forEach((dot, index) => {
    dot.addEventListener("focus", () => pick([dot]));
    dot.addEventListener("keydown", (event) => {
      if (!STEPS[event.key]) return;
      event.preventDefault();
      const next = ordered.at((index + STEPS[event.key]) % ordered.length);
      stopAt(next);
      next.focus();
    });
  });
}
