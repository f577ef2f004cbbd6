// The evaluation bar and graph of a live game, for a spectator who turns them on.

class EvaluationPanel {
  static RETRY_MS = 400;

  #game = null;
  #ply = null;
  #answer = null;
  #moveMarker = null;
  #isFetching = false;

  constructor(go) {
    this.go = go;
    $("#evaluate").checked = preferences.get("evaluation") === "on";
    $("#evaluate").onchange = () => {
      preferences.set("evaluation", $("#evaluate").checked ? "on" : "off");
      this.show(this.#game, this.#ply);
    };
  }

  // `game` is null for a player whose game is running, and `ply` is null while a what-if shows.
  show(game, ply) {
    [this.#game, this.#ply] = [game, ply];
    $("#evaluation-card").hidden = !game;
    this.#draw();
    if (!this.#isFetching) this.#fetch();
  }

  get #isOn() {
    return Boolean(this.#game) && $("#evaluate").checked;
  }

  get #isCurrent() {
    return this.#answer?.key === this.#game.key && this.#answer.head === this.#game.head;
  }

  get #isComplete() {
    return this.#isCurrent && this.#answer.positions.every((position) => position.score !== null);
  }

  async #fetch() {
    this.#isFetching = true;
    while (this.#isOn && !this.#isComplete) {
      const { id, key, rules } = this.#game;
      try {
        const [answer, bar] = await Promise.all([api(`games/${id}/evaluation`), drawing("bar", rules)]);
        this.#answer = { ...answer, key };
        $("#bar").replaceChildren(parsedSvg(bar));
        $("#graph").replaceChildren(parsedSvg(answer.graph));
        this.#moveMarker = clickableGraph($("#graph svg"), this.go);
        this.#draw();
      } catch (error) {
        if (error.status === 403) {
          this.#answer = null;
          $("#evaluation").hidden = true;
          $("#evaluation-state").textContent = `Not shown: ${error.message}.`;
          break;
        }
      }
      if (this.#isOn && !this.#isComplete) await pause(EvaluationPanel.RETRY_MS);
    }
    this.#isFetching = false;
  }

  // Until the answer for the latest move comes, the bar is empty: an earlier position's score would mislead.
  #draw() {
    const isShown = this.#isOn && this.#answer?.key === this.#game.key;
    $("#evaluation").hidden = !isShown;
    $("#evaluation-state").textContent = this.#stateWords();
    if (!isShown) return;
    const position = this.#isCurrent ? this.#answer.positions[this.#ply] : null;
    showScore($("#bar svg"), position?.score ?? null, position?.text ?? "…");
    this.#moveMarker(position ? this.#ply : null);
  }

  #stateWords() {
    if (!this.#isOn) return "";
    if (this.#ply === null) return "The graph is of the game. What-ifs are not evaluated.";
    return this.#isComplete ? "≈ marks an estimate. Anything else is proven." : "Evaluating…";
  }
}
