"use strict";
// What every page shares: the board, the evaluation graph, the controls below them and the theme.

const data = JSON.parse(document.getElementById("data").textContent);
const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// A name or a comment. It runs in its own direction, and never reorders the words around it.
function userText(tag, className, text) {
  return Object.assign(element(tag, className, text), { dir: "auto" });
}

function parsedSvg(text) {
  return document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

// A board from `page_board`, which holds a stamp of each thing that can lie on it. Cells go by name, such as "h8".
class Board {
  static CELL = 100;
  static STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  onPick = () => {}; // Called with the target that was clicked, or chosen by keyboard.
  onFirstTap = () => {}; // Called when a finger has pointed at a target, which a second tap would pick.
  #stamps = new Map();
  #targets = [];
  #cursor = null;

  constructor(svg) {
    this.svg = typeof svg === "string" ? parsedSvg(svg) : svg;
    this.columns = Number(this.svg.dataset.columns);
    this.rows = Number(this.svg.dataset.rows);
    this.hasStones = this.svg.classList.contains("stones");
    this.cells = Array.from({ length: this.columns * this.rows }, (_, index) =>
      this.#name(index % this.columns, Math.floor(index / this.columns)),
    );
    for (const stamp of this.svg.querySelectorAll("[data-stamp]")) {
      this.#stamps.set(stamp.dataset.stamp, stamp);
      delete stamp.dataset.stamp;
    }
    this.svg.querySelector("defs").remove();
    this.svg.addEventListener("click", (event) => this.#click(event));
    this.svg.addEventListener("keydown", (event) => this.#press(event));
    this.svg.addEventListener("blur", () => this.#pointAt(null));
  }

  // The moves after the first `played` are what-ifs. `extras` are fragments from `part_svg`.
  show({ moves = [], played = moves.length, numbersFrom = 1, won = [], fouls = [], extras = [], targets = [] }) {
    const sides = this.svg.dataset.first === "x" ? "xo" : "ox";
    const stones = moves
      .map((cell, index) => ({ cell, number: index + 1, side: sides[index % 2] }))
      .filter((stone) => stone.cell !== "pass");
    const stamps = (name, cells) => cells.filter((cell) => cell !== "pass").map((cell) => this.#stamp(name, cell));

    const below = [...stamps("what-if", moves.slice(played)), ...stamps("last", moves.slice(-1)), ...stamps("won", won)];
    this.svg.querySelector(".below").replaceChildren(...below);

    const above = this.svg.querySelector(".above");
    above.innerHTML = extras.join("");
    const covered = [...fouls, ...[...above.querySelectorAll("[data-covers]")].map((part) => part.dataset.covers)];
    const isNumbered = (stone) => numbersFrom !== null && stone.number >= numbersFrom && !covered.includes(stone.cell);
    above.prepend(
      ...stones.map((stone) => this.#stamp(stone.side, stone.cell)),
      ...stones.filter(isNumbered).map((stone) => this.#number(stone)),
      ...stamps("foul", fouls),
    );
    above.append(...stamps("target", targets));
    this.#offer(targets);
  }

  #offer(targets) {
    this.#targets = targets;
    if (targets.length) {
      // It stays focusable between turns, or a keyboard player would have to find it again after each move.
      this.svg.setAttribute("tabindex", "0");
      this.svg.setAttribute("role", "application");
    }
  }

  #name(column, row) {
    return String.fromCharCode(97 + column) + (this.rows - row);
  }

  #place(cell) {
    return [cell.charCodeAt(0) - 97, this.rows - Number(cell.slice(1))];
  }

  #stamp(name, cell) {
    const [x, y] = this.#place(cell).map((count) => (count + 0.5) * Board.CELL);
    const copy = this.#stamps.get(name).cloneNode(true);
    copy.setAttribute("transform", `translate(${x} ${y})`);
    copy.dataset.cell = cell;
    return copy;
  }

  #number({ cell, number, side }) {
    const copy = this.#stamp(number < 100 ? `${side}-number` : `${side}-long-number`, cell);
    copy.firstChild.textContent = number;
    return copy;
  }

  #pointAt(cell) {
    this.#cursor?.remove();
    this.#cursor = cell && this.svg.appendChild(this.#stamp("cursor", cell));
    this.svg.setAttribute("aria-label", cell ? `The board, at ${cell}` : "The board");
  }

  #click(event) {
    if (!event.target.matches(".target")) return;
    const cell = event.target.parentNode.dataset.cell;
    // A finger covers several crossings, so its first tap only points.
    if (event.pointerType === "touch" && this.hasStones && this.#cursor?.dataset.cell !== cell) {
      this.#pointAt(cell);
      this.onFirstTap(cell);
    } else {
      this.#pointAt(null);
      this.onPick(cell);
    }
  }

  #press(event) {
    const step = Board.STEPS[event.key];
    const picks = event.key === "Enter" || event.key === " ";
    if (!(step || picks) || !this.#targets.length || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const cell = this.#cursor?.dataset.cell;
    if (!cell) {
      this.#pointAt(this.#name(Math.floor(this.columns / 2), Math.floor(this.rows / 2)));
    } else if (step) {
      const [column, row] = this.#place(cell);
      const within = (count, size) => Math.max(0, Math.min(count, size - 1));
      this.#pointAt(this.#name(within(column + step[0], this.columns), within(row + step[1], this.rows)));
    } else if (this.#targets.includes(cell)) {
      this.onPick(cell);
    }
  }
}

// Makes a click on a graph from `evaluation_graph` call `go(ply)`. Returns a function that moves the graph's marker.
function clickableGraph(svg, go) {
  svg.classList.add("clickable");
  svg.onclick = (event) => {
    if (event.target.matches(".ply")) go(Number(event.target.dataset.ply));
  };
  const marker = svg.querySelector(".marker");
  return (ply) => {
    marker.setAttribute("visibility", ply === null ? "hidden" : "visible");
    marker.setAttribute("transform", `translate(${ply * svg.dataset.step})`);
  };
}

// Changes a bar from `evaluation_bar` to X's score, or null, and the words for it from `score_words`.
function showScore(svg, score, words) {
  svg.querySelector(".score").textContent = words;
  svg.querySelector(".shares").setAttribute("visibility", score === null ? "hidden" : "visible");
  svg.querySelector(".share-x").setAttribute("width", score * svg.querySelector(".share-o").getAttribute("width"));
}

// Wires the buttons, the slider and the keys to `go(ply)`. `at()` gives the current ply and the last.
// Returns a function that brings the slider up to date.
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
    const action = moreKeys[event.key] ?? steps[event.key];
    const isTyping = event.target.matches("input[type=text], select");
    if (!action || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  return () => Object.assign($("#slider"), { max: at().last, value: at().ply });
}

// A reader's choices, such as the theme. Where a browser forbids storage, they last as long as the page.
const preferences = {
  get(name) {
    try {
      return localStorage.getItem(`ttt-studio.${name}`);
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`ttt-studio.${name}`, value);
    } catch {}
  },
};

if ($("#theme")) {
  const root = document.documentElement;
  if (preferences.get("theme")) root.dataset.theme = preferences.get("theme");
  $("#theme").onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    preferences.set("theme", root.dataset.theme);
  };
}
