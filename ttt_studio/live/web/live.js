// What the live pages share: asking the server, and keeping a page up to date or saying that it is not.

const ROOT = location.pathname.replace(/games\/\d+(\/[xo])?$/, "");
const ANSWER_MS = 10_000;
const SILENCE_MS = 12_000; // The server sends a heartbeat every five seconds.
const POLL_MS = 1000;
const LONGEST_RETRY_MS = 4000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// `status` is the HTTP status, or 0 if no answer came.
class ServerError extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }

  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

// Resolves to the text of a successful answer, and otherwise rejects with a ServerError.
async function request(path, options = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), ANSWER_MS);
  let response, text;
  try {
    response = await fetch(ROOT + path, { ...options, cache: "no-store", signal: patience.signal });
    text = await response.text();
  } catch {
    throw new ServerError("no answer");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return text;
  const isOurs = response.headers.get("Content-Type")?.startsWith("application/json");
  throw new ServerError(isOurs ? JSON.parse(text).error : response.statusText, response.status);
}

async function api(path, options) {
  const text = await request(`api/${path}`, options);
  try {
    return JSON.parse(text);
  } catch {
    throw new ServerError("something else answered in the server's place");
  }
}

const drawings = new Map();

// The SVG of the "board" or the "bar" for these rules, fetched once.
async function drawing(name, rules) {
  const path = `${name}.svg?rules=${encodeURIComponent(rules)}`;
  if (!drawings.has(path)) drawings.set(path, await request(path));
  return drawings.get(path);
}

const sideToMove = (moves) => (moves.length % 2 ? "O" : "X");

function resultWords(result) {
  return result === "draw" ? "Draw" : `${result.toUpperCase()} wins`;
}

function stateWords(game) {
  if (!game.result) return `${sideToMove(game.moves)} to move`;
  if (game.foul) return `O wins: ${game.moves.at(-1)} is a foul (${game.foul})`;
  return game.reason ? `${resultWords(game.result)} by ${game.reason}` : resultWords(game.result);
}

function showConnection(state, explanation = "") {
  Object.assign($("#connection"), { textContent: state, className: state });
  Object.assign($("#offline"), { textContent: explanation, hidden: !explanation });
}

// Keeps a page live. `load()` replaces all that the page shows and resolves to the bookmark from before it read
// anything; `take(event)` is then given each change. After any break the page is loaded afresh, so it never mixes
// two databases' games.
//
// A browser opens only six connections to a server, and a stream holds one for good. So only the tab that was
// last opened or looked at streams, and the others poll.
class LiveFeed {
  #tabs = new BroadcastChannel(`ttt-studio ${ROOT}`);
  #mayStream = false;
  #wantsReload = false;
  #interrupt = () => {};

  constructor({ query, load, take }) {
    Object.assign(this, { query, load, take });
    this.#tabs.onmessage = () => this.#setStreaming(false);
    document.addEventListener("visibilitychange", () => {
      // A hidden tab may have been asleep.
      if (!document.hidden && $("#connection").className === "live") showConnection("connecting");
      this.#setStreaming(!document.hidden);
    });
    addEventListener("focus", () => this.#setStreaming(true));
    this.#setStreaming(!document.hidden);
  }

  reload() {
    this.#wantsReload = true;
    this.#interrupt();
  }

  async run() {
    let failures = 0;
    for (;;) {
      try {
        this.#wantsReload = false;
        const bookmark = await this.load();
        if (this.#wantsReload) continue;
        const caughtUp = () => {
          failures = 0;
          showConnection("live");
        };
        await (this.#mayStream ? this.#stream(bookmark, caughtUp) : this.#poll(bookmark, caughtUp));
      } catch (error) {
        if (!(error instanceof ServerError)) reportError(error);
        if (error.status === 404) showConnection("missing", "This server has no such game.");
        else showConnection("reconnecting", "No connection to the server. What you see may be out of date.");
        await pause(Math.min(500 * 2 ** failures, LONGEST_RETRY_MS) * (1 - Math.random() / 2));
        failures += 1;
      }
    }
  }

  #setStreaming(mayStream) {
    if (mayStream) this.#tabs.postMessage("streaming");
    if (mayStream === this.#mayStream) return;
    this.#mayStream = mayStream;
    this.reload();
  }

  #stream(bookmark, caughtUp) {
    const source = new EventSource(`${ROOT}api/events?heartbeat=1&since=${bookmark}${this.query}`);
    let watchdog;
    return new Promise((resolve, reject) => {
      const fail = () => reject(new ServerError("the stream broke"));
      const heard = () => {
        clearTimeout(watchdog);
        watchdog = setTimeout(fail, SILENCE_MS);
      };
      heard();
      this.#interrupt = resolve;
      source.onerror = fail;
      source.addEventListener("heartbeat", heard);
      source.addEventListener("heartbeat", caughtUp);
      source.onmessage = (event) => {
        heard();
        this.take(JSON.parse(event.data));
        caughtUp();
      };
    }).finally(() => {
      clearTimeout(watchdog);
      source.close();
    });
  }

  async #poll(bookmark, caughtUp) {
    while (!this.#wantsReload) {
      const changes = await api(`changes?since=${bookmark}${this.query}`);
      changes.events.forEach(this.take);
      bookmark = changes.bookmark;
      if (changes.more || this.#wantsReload) continue;
      caughtUp();
      await Promise.race([pause(POLL_MS), new Promise((resolve) => (this.#interrupt = resolve))]);
    }
  }
}

// Leaves the page alone when the order is unchanged, so that a click or the focus is never lost.
function arrange(parent, children) {
  const isSame = children.length === parent.children.length && children.every((each, at) => each === parent.children[at]);
  if (!isSame) parent.replaceChildren(...children);
}
