// The replay page. Every move has an address: its line's hash, after the game's number from the second game on.

const byAddress = new Map();
data.games.forEach((game, index) => {
  game.number = index + 1;
  for (const node of game.nodes) {
    const parent = game.nodes[node.parent];
    Object.assign(node, { game, parent, twin: game.nodes[node.twin], children: [], ply: parent ? parent.ply + 1 : 0 });
    node.address = index ? `${game.number}-${node.id}` : node.id;
    node.notes ??= [];
    parent?.children.push(node);
    byAddress.set(node.address, node);
  }
  byAddress.set(`game-${game.number}`, game.nodes[game.first ?? 0]);
});

let here = null;
let line = []; // The line being followed, so that stepping back and forth stays on it.
let isStepping = false;
let board, markOnGraph, markOnMap;

// Moving

// The line through a node: its past, and then the game or else its first continuation.
function lineThrough(node) {
  const nodes = [];
  for (let each = node; each; each = each.parent) nodes.unshift(each);
  for (let each = node.children[0]; each && each.played === node.played; each = each.children[0]) nodes.push(each);
  return nodes;
}

function lastPlayed() {
  return line.slice(0, here.ply + 1).findLast((node) => node.played);
}

// The moves that can follow a node: its own, or else those of a twin that goes on.
function onwardFrom(node) {
  return (node.twin ?? node).children;
}

// Each jump is an entry of the browser's history, and so is each run of steps.
function go(node, isStep = false) {
  if (!node || node === here) return;
  if (isStep && isStepping) history.replaceState(null, "", `#${node.address}`);
  else history.pushState(null, "", `#${node.address}`);
  isStepping = isStep;
  show(node, isStep);
}

function forward() {
  go(line[here.ply + 1] ?? onwardFrom(here)[0], true);
}

// To another move in place of this one. Where there is none, ↓ takes the first what-if of the next move.
function changeLine(step) {
  const siblings = here.parent?.children ?? [here];
  const sibling = siblings[siblings.indexOf(here) + step];
  go(sibling ?? (step > 0 ? here.children.find((child) => child !== line[here.ply + 1]) : null));
}

function changeGame(number) {
  go(byAddress.get(`game-${number}`));
}

function followAddress() {
  const address = location.hash.slice(1);
  const node = byAddress.get(address || "game-1");
  isStepping = false;
  show(node ?? byAddress.get("game-1"));
  $("#lost").hidden = Boolean(node);
}

// Showing

function stored(id) {
  return $(id).content.firstElementChild?.cloneNode(true);
}

function link(node, words = node.label) {
  return Object.assign(element("a", "", words), { href: `#${node.address}` });
}

function notesOf(node) {
  const hiddenAuthors = $$(".by:not(:checked)").map((box) => box.value);
  const shown = node.notes.filter(([author]) => !hiddenAuthors.includes(author));
  return shown.map(([author, text]) => {
    const note = element("p", "note");
    note.append(userText("span", "author", author), " ", userText("span", "words", text));
    return note;
  });
}

// A line as a run of moves, with each what-if set in after the move that it stands in for.
function listed(first) {
  const list = element("div", first.played ? "played" : "what-if");
  const whatIfs = (nodes) => list.append(...nodes.map(listed));
  for (let node = first; node; ) {
    node.link = link(node);
    node.link.classList.toggle("noted", node.notes.some(([author]) => author !== "analysis"));
    list.append(node.link, " ", ...(node.name ? [userText("bdi", "line-name", node.name), " "] : []));
    if (node.notes.length) list.append(...notesOf(node));
    if (node !== first) whatIfs(node.parent.children.slice(1));
    const next = node.children[0];
    const endsHere = next && node.played && !next.played;
    if (endsHere) whatIfs(node.children);
    node = endsHere ? null : next;
  }
  return list;
}

function showGame(game) {
  $("#title").textContent = game.title;
  for (const name of ["outcome", "facts", "excerpt"]) $(`#${name}`).textContent = game[name];
  $("#games").selectedIndex = game.number - 1;
  $("#earlier").disabled = game.number === 1;
  $("#later").disabled = game.number === data.games.length;

  board = new Board(stored(`#board-${game.board}`));
  $("#board").replaceChildren(board.svg);
  $("#lines").replaceChildren(listed(game.nodes[0]));

  const graph = stored(`#evaluation-${game.number}`);
  $("#evaluation").hidden = !graph;
  $("#evaluation").replaceChildren(graph ?? "");
  markOnGraph = graph && clickableGraph(graph, (ply) => go(lineThrough(game.nodes[0])[ply]));

  const map = stored(`#map-${game.number}`);
  $("#map").replaceChildren(map);
  markOnMap = clickableMap(map, (number) => go(game.nodes[number]));
}

function showChoices() {
  const choices = (words, nodes) => {
    const links = nodes.map((node) => {
      const choice = link(node, node.played ? `${node.label} (played)` : `◆ ${node.label}`);
      choice.className = node.played ? "" : "what-if";
      if (node.name) choice.append(" ", userText("i", "", node.name));
      return choice;
    });
    return nodes.length ? [element("span", "faint", words), ...links] : [];
  };
  const others = (here.parent?.children ?? []).filter((node) => node !== here);
  const onward = onwardFrom(here);
  const isFork = onward.length > 1 || !line[here.ply + 1];
  const onwardWords = here.twin ? "Joins another line" : "Next";
  $("#choices").replaceChildren(...choices("Instead", others), ...choices(onwardWords, isFork ? onward : []));
}

function show(node, keepsLine = false) {
  if (node.game !== here?.game) showGame(node.game);
  if (!(line[node.ply] === node && (keepsLine || !node.played))) line = lineThrough(node);
  here = node;
  const leftAt = lastPlayed();

  board.show({
    moves: line.slice(1, node.ply + 1).map((each) => each.move),
    played: leftAt.ply,
    numbersFrom: $("#numbers").checked ? 1 : null,
    won: node.won,
    extras: (node.parts ?? []).map((number) => data.parts[number]),
  });
  $("#lost").hidden = true;
  $("#turn").textContent = node.turn;
  $("#verdict").textContent = node.value ? `· ${node.value}` : "";
  Object.assign($("#what-if"), { hidden: Boolean(node.played), href: `#${leftAt.address}` });
  $("#heading").textContent = node.ply ? `Notes on ${node.label}` : "Notes on the start";
  $("#notes").replaceChildren(node.name ? userText("p", "name", node.name) : "", ...notesOf(node));
  $("#notes").scrollTop = 0;
  showChoices();

  $("#lines [aria-current]")?.removeAttribute("aria-current");
  node.link.setAttribute("aria-current", "step");
  $("#lines").scrollTop = node.link.offsetTop - $("#lines").clientHeight / 2;
  markOnGraph?.(leftAt.ply);
  markOnMap(String(node.game.nodes.indexOf(node)));
  moveSlider();
}

// Wiring

const moveSlider = scrubber(
  (ply) => go(line[ply], true),
  () => ({ ply: here.ply, last: line.length - 1 }),
  {
    ArrowRight: forward,
    ArrowUp: () => changeLine(-1),
    ArrowDown: () => changeLine(1),
    Escape: () => go(lastPlayed()),
    "[": () => changeGame(here.game.number - 1),
    "]": () => changeGame(here.game.number + 1),
  },
);
$("#forward").onclick = forward;
$("#earlier").onclick = () => changeGame(here.game.number - 1);
$("#later").onclick = () => changeGame(here.game.number + 1);
$("#games").onchange = (event) => {
  changeGame(event.target.selectedIndex + 1);
  if (!event.target.matches(":focus-visible")) event.target.blur(); // So that the arrows step through the game.
};
$("#numbers").onchange = () => show(here, true);
$("#values").onchange = (event) => document.body.classList.toggle("no-values", !event.target.checked);
for (const box of $$(".by")) {
  box.onchange = () => {
    showGame(here.game);
    show(here, true);
  };
}
// On a phone the lists lie below the board, where a move that was chosen in them would go unseen.
for (const list of [$("#lines"), $("#map")]) {
  list.addEventListener("click", () => $(".stage").scrollIntoView({ block: "nearest", behavior: "smooth" }));
}
// An empty board says nothing on paper.
addEventListener("beforeprint", () => here.ply || show(line.at(-1)));
addEventListener("afterprint", followAddress);
addEventListener("hashchange", followAddress);
followAddress();
