// The wall: every game, under its event with that event's standings and crosstable.

const DRAW_MS = 250;
const GAMES_AT_ONCE = 1000;
const EVENTS_A_REQUEST = 3; // Their names must fit in one address.
const MOST_PLAYERS_UNFOLDED = 12;

let games = new Map();
let wanted = GAMES_AT_ONCE;
let hasChanged = false;
const tiles = new Map();
const sections = new Map();

// With hundreds of games, a board is drawn only once it comes near the screen.
const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) target.classList.toggle("near", isIntersecting);
    hasChanged = true;
  },
  { rootMargin: "200%" },
);

class Tile {
  link = element("a", "card tile");
  #picture = element("div", "picture");
  #state = element("p", "faint");
  #board = null;
  #shownHead = null;

  constructor(game) {
    const names = element("b", "");
    names.append(element("span", "player x"), element("span", "versus", " v "), element("span", "player o"));
    names.firstChild.append(userText("bdi", "", game.x));
    names.lastChild.append(userText("bdi", "", game.o));
    Object.assign(this.link, { href: `${ROOT}games/${game.id}`, title: names.textContent });
    this.link.append(names, this.#picture, this.#state);
    nearScreen.observe(this.link);
  }

  async show(game) {
    this.#state.textContent = stateWords(game);
    this.link.classList.toggle("over", Boolean(game.result));
    if (game.head === this.#shownHead || !this.link.classList.contains("near")) return;
    if (!this.#board) {
      this.#board = new Board(await drawing("board", game.rules));
      this.#picture.append(this.#board.svg);
    }
    this.#board.show({ moves: game.moves, won: game.winning_cells, numbersFrom: null });
    this.#shownHead = game.head;
  }
}

class EventSection {
  element = $("#event").content.firstElementChild.cloneNode(true);
  isStale = true;
  #crosstable = null;

  constructor(event) {
    this.#find("h2").textContent = event || "Games";
    this.#find("details").ontoggle = () => this.#drawCrosstable();
  }

  showTiles(links) {
    arrange(this.#find(".tiles"), links);
  }

  showTables({ standings, crosstable }) {
    const rows = standings.map((each) => [each.player, each.wins, each.draws, each.losses, each.points]);
    this.#find("tbody").replaceChildren(...rows.map((cells) => tableRow("td", cells)));
    if (!this.#crosstable) this.#find("details").open = standings.length <= MOST_PLAYERS_UNFOLDED;
    this.#find("details").hidden = !crosstable.length;
    this.#crosstable = crosstable;
    this.#drawCrosstable();
  }

  #drawCrosstable() {
    const rows = this.#find("details").open ? (this.#crosstable ?? []) : [];
    this.#find(".crosstable").replaceChildren(...rows.map((cells, index) => tableRow(index ? "td" : "th", cells)));
  }

  #find(selector) {
    return this.element.querySelector(selector);
  }
}

function tableRow(tag, cells) {
  const row = element("tr", "");
  for (const cell of cells) row.appendChild(element(tag, "")).append(userText("bdi", "", cell));
  return row;
}

function take(game) {
  const old = games.get(game.id);
  if (game.type !== "game" || old?.revision > game.revision) return;
  if (!old || old.result !== game.result) markStale(game.event);
  games.set(game.id, game);
  hasChanged = true;
}

function markStale(event) {
  if (sections.has(event)) sections.get(event).isStale = true;
}

async function latestGames(state) {
  const first = await api(`games?state=${state}`);
  const found = [...first.games];
  let next = first.next;
  while (next !== null && found.length < wanted) {
    const page = await api(`games?state=${state}&before=${next}`);
    found.push(...page.games);
    next = page.next;
  }
  return { found, bookmark: first.bookmark, hasMore: next !== null };
}

async function load() {
  const latest = await latestGames("all");
  const playing = latest.hasMore ? (await latestGames("playing")).found : [];
  games = new Map([...latest.found, ...playing].map((game) => [game.id, game]));
  $("#earlier").hidden = !latest.hasMore;
  for (const event of sections.keys()) markStale(event);
  hasChanged = true;
  await redraw();
  return latest.bookmark;
}

// Games in play come first, and so do the events that have any.
function gamesByEvent() {
  const ordered = [...games.values()].sort((a, b) => Boolean(a.result) - Boolean(b.result) || b.id - a.id);
  const byEvent = new Map();
  for (const game of ordered) {
    if (!byEvent.has(game.event)) byEvent.set(game.event, []);
    byEvent.get(game.event).push(game);
  }
  return byEvent;
}

async function drawGames() {
  const byEvent = gamesByEvent();
  const keys = new Set([...games.values()].map((game) => game.key));
  for (const [key, tile] of tiles) {
    if (keys.has(key)) continue;
    nearScreen.unobserve(tile.link);
    tiles.delete(key);
  }
  for (const event of sections.keys()) if (!byEvent.has(event)) sections.delete(event);

  for (const [event, its] of byEvent) {
    if (!sections.has(event)) sections.set(event, new EventSection(event));
    for (const game of its) if (!tiles.has(game.key)) tiles.set(game.key, new Tile(game));
    sections.get(event).showTiles(its.map((game) => tiles.get(game.key).link));
  }
  arrange($("#wall"), [...byEvent.keys()].map((event) => sections.get(event).element));
  const playing = [...games.values()].filter((game) => !game.result).length;
  const count = `${$("#earlier").hidden ? "" : "at least "}${playing.toLocaleString("en")}`;
  $("#facts").textContent = games.size ? `· ${count} in play` : "· No games yet";
  for (const game of [...byEvent.values()].flat()) await tiles.get(game.key).show(game);
}

async function drawTables() {
  const stale = [...sections].filter(([, section]) => section.isStale).slice(0, 10 * EVENTS_A_REQUEST);
  while (stale.length) {
    const some = stale.splice(0, EVENTS_A_REQUEST);
    // Cleared before asking, so that a game which ends meanwhile makes them stale again.
    for (const [, section] of some) section.isStale = false;
    const tables = await api(`tables?${new URLSearchParams(some.map(([event]) => ["event", event]))}`);
    for (const table of tables) sections.get(table.event)?.showTables(table);
  }
}

let drawn = Promise.resolve();

// One drawing at a time, so that an older answer never replaces a newer one.
function redraw() {
  const draw = async () => {
    if (hasChanged) {
      hasChanged = false;
      await drawGames();
    }
    await drawTables();
  };
  drawn = drawn.then(draw, draw);
  return drawn;
}

const feed = new LiveFeed({ query: "", load, take });
$("#earlier").onclick = () => {
  wanted += GAMES_AT_ONCE;
  feed.reload();
};

// However fast events come, the page is drawn a few times a second.
async function drawForEver() {
  for (;;) {
    await pause(DRAW_MS);
    await redraw().catch(() => feed.reload());
    if (games.size > 3 * wanted) feed.reload(); // Which lets the oldest games go.
  }
}

feed.run();
drawForEver();
