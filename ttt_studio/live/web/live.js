
async function api(path, options) {
  const response = await fetch(`/api/${path}`, options);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const drawings = new Map();

// A board of its own for these rules. `show` takes moves, X's first, and the cells to light or to offer.
async function liveBoard(rules) {
  if (!drawings.has(rules)) {
    drawings.set(rules, fetch(`/board.svg?rules=${encodeURIComponent(rules)}`).then((response) => response.text()));
  }
  const svg = parsedSvg(await drawings.get(rules));
  const showParts = partsOf(svg);
  const [width, height] = rules.match(/\d+/g).map(Number);
  const cells = Array.from({ length: width * height }, (_, cell) => {
    return String.fromCharCode(97 + (cell % width)) + (height - Math.floor(cell / width));
  });
  const part = (kind, name) => data.kinds.indexOf(kind) * cells.length + cells.indexOf(name);
  const show = (moves, won = [], targets = []) => {
    const kinds = [
      ...moves.map((name, ply) => [ply % 2 ? "o" : "x", name]),
      ...moves.slice(-1).map((name) => ["last", name]),
      ...won.map((name) => ["won", name]),
      ...targets.map((name) => ["target", name]),
    ];
    showParts(kinds.filter(([, name]) => name !== "pass").map(([kind, name]) => part(kind, name)));
  };
  return { svg, cells, show };
}

function standing(game) {
  if (!game.result) return `${game.moves.length % 2 ? "O" : "X"} to move`;
  if (game.result === "draw") return "Draw";
  return `${game.result.toUpperCase()} wins${game.reason && ` by ${game.reason}`}`;
}

// Hands each event to `take`, after the one given, and shows the state of the connection.
function followEvents(query, after, take) {
  const source = new EventSource(`/api/events?after=${after}${query}`);
  const state = (words) => Object.assign($("#connection"), { textContent: words, className: words });
  source.onopen = () => state("live");
  source.onmessage = (event) => {
    after = event.lastEventId;
    take(JSON.parse(event.data));
  };
  source.onerror = () => {
    state("reconnecting");
    source.close();
    setTimeout(() => followEvents(query, after, take), 1000);
  };
}

function showProblem(error) {
  $("#problem").textContent = error?.message ?? "";
}
