"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function parsedSvg(text) {
  return document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

// The board comes fully drawn. This returns a function that shows just the parts with the given numbers.
function partsOf(svg) {
  const parts = [];
  for (const part of svg.querySelectorAll("g[data-part]")) parts[part.dataset.part] = part;
  let shown = [];
  return (numbers) => {
    for (const number of shown) parts[number].setAttribute("display", "none");
    for (const number of (shown = numbers)) parts[number].removeAttribute("display");
  };
}

// Wires the buttons, the slider and the keys to `go(ply)`. `at()` gives the current ply and the last.
function scrubber(go, at, moreKeys = {}) {
  const steps = {
    Home: () => go(0),
    ArrowLeft: () => go(Math.max(at().ply - 1, 0)),
    ArrowRight: () => go(Math.min(at().ply + 1, at().last)),
    End: () => go(at().last),
  };
  Object.values(steps).forEach((step, index) => ($$(".controls button")[index].onclick = step));
  $("#slider").oninput = (event) => go(Number(event.target.value));
  addEventListener("keydown", (event) => {
    const action = steps[event.key] ?? moreKeys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  return () => Object.assign($("#slider"), { max: at().last, value: at().ply });
}

$("#theme")?.addEventListener("click", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
});
