
const MOST_BOARDS = 24;
const games = new Map();
const tiles = new Map();
let standingsAreStale = true;

function take(game) {
  const old = games.get(game.id);
  if (game.type !== "game" || old?.revision > game.revision) return;
  standingsAreStale ||= game.result !== old?.result;
  games.set(game.id, game);
}

async function tileFor(game) {
  if (!tiles.has(game.id)) {
    const board = await liveBoard(game.rules);
    const link = Object.assign(element("a", "card tile"), { href: `/games/${game.id}` });
    const state = element("p", "faint");
    link.append(element("b", "", `${game.x} v ${game.o}`), board.svg, state);
    tiles.set(game.id, { board, link, state });
  }
  const { board, link, state } = tiles.get(game.id);
  board.show(game.moves, game.winning_cells);
  state.textContent = standing(game);
  return link;
}

// Games in play come first. However fast events come, the page is drawn a few times a second.
async function draw() {
  const order = [...games.values()].sort((a, b) => !!a.result - !!b.result || b.id - a.id);
  for (const { id } of order.splice(MOST_BOARDS)) [games, tiles].forEach((each) => each.delete(id));
  const links = [];
  for (const game of order) links.push(await tileFor(game));
  if (links.some((link, index) => link !== $("#wall").children[index])) $("#wall").replaceChildren(...links);
  $("#facts").textContent = order.length ? "" : "No games yet ·";
  if (standingsAreStale) {
    const rows = (await api("standings")).slice(0, 100).map((each) => {
      const row = element("tr", "");
      row.append(...[each.player, each.wins, each.draws, each.losses, each.points].map((cell) => element("td", "", cell)));
      return row;
    });
    standingsAreStale = false;
    $("#standings").replaceChildren(...rows);
  }
}

async function start() {
  const latest = await api(`games?limit=${MOST_BOARDS}`);
  [...latest.games, ...(await api(`games?limit=${MOST_BOARDS}&state=playing`)).games].forEach(take);
  followEvents("", latest.last_event, take);
  for (;;) {
    await draw().then(showProblem, showProblem);
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
}

start().catch(showProblem);
