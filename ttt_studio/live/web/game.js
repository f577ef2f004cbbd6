
// At /games/ID anyone watches. At /games/ID/SIDE#TOKEN a player sits, and is shown no commentary until the end.
const [, , gameId, seat] = location.pathname.split("/");
const notes = new Map();
let game, board;
let whatIf = null;
let ply = null; // null follows the tip.

const shownLine = () => whatIf ?? game.moves;
const shownPly = () => Math.min(ply ?? Infinity, shownLine().length);
const isPlayed = (moves) => moves.every((move, index) => move === game.moves[index]);

function go(toPly, line = whatIf) {
  whatIf = line && !isPlayed(line) ? line : null;
  ply = !whatIf && toPly >= game.moves.length ? null : toPly;
  draw();
}

function action(className, text, onclick) {
  const link = Object.assign(element("a", className, text), { href: "" });
  link.onclick = (event) => {
    event.preventDefault();
    onclick();
  };
  return link;
}

function draw() {
  const moves = shownLine().slice(0, shownPly());
  const isAtTip = !whatIf && moves.length === game.moves.length;
  const isMyTurn = isAtTip && !game.result && seat === "xo"[moves.length % 2];
  board.show(moves, isAtTip ? game.winning_cells : [], isMyTurn ? board.cells.filter((c) => !moves.includes(c)) : []);
  $("#turn").textContent = isMyTurn ? `Your move, as ${seat.toUpperCase()}` : standing(game);
  const banner = isPlayed(moves) ? "Replay · back to live" : "◆ WHAT-IF · back to live";
  Object.assign($("#what-if"), { hidden: isAtTip, textContent: banner });
  $("#timeline").replaceChildren(...["start", ...shownLine()].map((name, at) => action("stop", name, () => go(at))));
  const stop = $("#timeline").children[moves.length];
  stop.setAttribute("aria-current", "step");
  $("#timeline").scrollTo(stop.offsetLeft - $("#timeline").clientWidth / 2, 0);
  $("#resign").hidden = !seat || !!game.result;
  $("#commentary").hidden = !!seat && !game.result;
  $("#notes").replaceChildren(...[...notes.values()].reverse().map(drawNote));
  moveSlider();
}

function drawNote(note) {
  const from = note.line.findIndex((move, index) => move !== game.moves[index]);
  const numbered = note.line.map((move, index) => `${index + 1} ${move}`);
  const place = from < 0 ? (numbered.at(-1) ?? "start") : `◆ ${numbered.slice(from).join("  ")}`;
  const entry = element("p", "note");
  const link = action("place", place, () => go(note.line.length, note.line));
  entry.append(element("span", "author", note.author), " ", link, " ", element("span", "words", note.text));
  return entry;
}

function take(message) {
  if (message.type === "note") {
    const key = JSON.stringify([message.author, message.line]);
    notes.delete(key);
    notes.set(key, message);
  } else if (message.revision >= game.revision) {
    game = message;
  }
  draw();
}

function send(path, body) {
  const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };
  api(`games/${gameId}/${path}`, { method: "POST", headers, body: JSON.stringify(body) }).then(() => showProblem(), showProblem);
}

const backToLive = () => go(Infinity, null);
const moveSlider = scrubber(go, () => ({ ply: shownPly(), last: shownLine().length }), { Escape: backToLive });
$("#what-if").replaceWith(Object.assign(action("banner", "", backToLive), { id: "what-if", hidden: true }));
$("#resign").onclick = () => confirm("Resign this game?") && send("resign", {});
$("#board").onclick = (event) => {
  if (!event.target.matches(".target")) return;
  send("moves", { after: game.head, move: board.cells[event.target.parentNode.dataset.part % board.cells.length] });
};

async function start() {
  const { last_event } = await api("games?limit=1");
  game = await api(`games/${gameId}`);
  board = await liveBoard(game.rules);
  $("#board").append(board.svg);
  document.title = $("#title").textContent = `${game.x} (X) v ${game.o} (O)`;
  $("#facts").textContent = [game.event, game.rules].filter(Boolean).join(" · ") + " ·";
  draw();
  for (let page = { next: 0 }; page.next !== null; ) {
    page = await api(`notes?game=${gameId}&after=${page.next}`);
    page.notes.forEach(take);
  }
  followEvents(`&game=${gameId}`, last_event, take);
}

start().catch(showProblem);
