// A player's seat: sending moves, and saying in a player's words what went wrong.

const FOULS = {
  overline: "more than five in a row",
  "double-four": "two fours with one move",
  "double-three": "two open threes with one move",
};

function foulWords(game) {
  return `In renju X may not make ${FOULS[game.foul]}. ${game.moves.at(-1)} does, so X loses.`;
}

class PlayerSeat {
  static RETRY_MS = 1000;
  static DEAD_LINK = "This seat link does not work. Ask the organiser for a new one.";

  #game = null;
  #board = null;
  #isValid = false;
  #problem = null; // Its words, and the head of the game for which they hold.
  #isSending = false;

  // `refresh` fetches the game and draws it.
  constructor(gameId, side, refresh) {
    Object.assign(this, { gameId, side: side.toUpperCase(), refresh });
    $("#resign").onclick = () => confirm("Resign this game?") && this.#send("resign", {});
    $("#move-form").onsubmit = (event) => {
      event.preventDefault();
      this.play($("#typed-move").value.replace(/\s/g, "").toLowerCase());
    };
  }

  get #headers() {
    return { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}` };
  }

  get isToMove() {
    return this.#isValid && !this.#game.result && sideToMove(this.#game.moves) === this.side;
  }

  // Asks whether the link is good, so that the page never offers a move that it cannot make.
  async check() {
    try {
      const seat = await api(`games/${this.gameId}/seat`, { headers: this.#headers });
      this.side = seat.side.toUpperCase();
      this.#isValid = true;
    } catch (error) {
      if (error.status !== 401 && error.status !== 403) throw error;
      this.#isValid = false;
    }
  }

  show(game, board) {
    [this.#game, this.#board] = [game, board];
    $("#seat").hidden = Boolean(game.result) || !this.#isValid;
    $("#seat-heading").textContent = `You are ${this.side}${board.hasStones ? { X: ", black", O: ", white" }[this.side] : ""}`;
    $("#typed-move").placeholder = `such as ${board.cells[Math.floor(board.cells.length / 2)]}`;
    $("#seat-help").textContent = this.#help();
    this.#drawProblem();
  }

  play(cell) {
    const { moves, head } = this.#game;
    if (!cell || this.#isSending) return;
    if (!this.isToMove) {
      this.#complain("It is not your turn yet.");
    } else if (!this.#board.cells.includes(cell)) {
      this.#complain(`Type a letter and a number from a1 to ${this.#board.cells[this.#board.columns - 1]}.`);
    } else if (moves.includes(cell)) {
      this.#complain(`${cell} is already taken.`);
    } else {
      $("#typed-move").value = "";
      this.#send("moves", { after: head, move: cell });
    }
  }

  // The server acknowledges a repeated move again, so sending until it answers cannot play it twice.
  async #send(action, body) {
    const { head } = this.#game;
    const what = body.move ? `Your move ${body.move}` : "Your resignation";
    this.#isSending = true;
    this.#complain("");
    while (this.#game.head === head) {
      try {
        await api(`games/${this.gameId}/${action}`, { method: "POST", headers: this.#headers, body: JSON.stringify(body) });
        this.#complain("");
        break;
      } catch (error) {
        if (!error.isPassing) {
          await this.#explain(what, error);
          break;
        }
        this.#complain(`${what} has not reached the server yet. Trying again…`);
        await pause(PlayerSeat.RETRY_MS);
      }
    }
    this.#isSending = false;
    await this.refresh();
  }

  async #explain(what, error) {
    if (error.status === 401 || error.status === 403) this.#isValid = false;
    await this.refresh();
    if (this.#game.result) this.#complain("");
    else if (error.status === 409) this.#complain(`${what} was not played, because the position had just changed.`);
    else this.#complain(`${what} was refused: ${error.message}.`);
  }

  #complain(words) {
    this.#problem = { words, head: this.#game.head };
    this.#drawProblem();
  }

  #drawProblem() {
    let words = this.#problem?.head === this.#game.head ? this.#problem.words : "";
    if (!this.#isValid && !this.#game.result) words = PlayerSeat.DEAD_LINK;
    Object.assign($("#problem"), { textContent: words, hidden: !words });
  }

  #help() {
    let words = "Click a cell or type it. On the board, the arrow keys and Enter work too.";
    if (matchMedia("(hover: none)").matches) {
      words = this.#board.hasStones ? "Tap a crossing, and tap it again to play there." : "Tap a cell to play there.";
    }
    if (this.side === "X" && this.#game.rules.includes("renju")) {
      words += " A double-three, a double-four or an overline is a foul, and loses the game.";
    }
    return words;
  }
}
