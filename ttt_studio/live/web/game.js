// One game. At /games/ID anyone watches. At /games/ID/SIDE#TOKEN a player sits, and is shown no commentary and no
// evaluation until the end.

const [, gameId, side] = location.pathname.match(/games\/(\d+)(?:\/([xo]))?$/);
const seat = side ? new PlayerSeat(gameId, side, refresh) : null;
const evaluation = new EvaluationPanel((toPly) => go(toPly, null));

let game = null;
let board = null;
let notes = new Map();
let note = null; // The note whose line is shown, or null for the game's own.
let ply = null; // How much of that line is shown; null follows the game's tip.
let news = null; // Words about a correction or a fresh start, and the head for which they hold.

const shownLine = () => note?.line ?? game.moves;
const shownPly = () => ply ?? game.moves.length;
const noteKey = ({ author, line }) => JSON.stringify([author, line]);

// How many of these moves, from the first, are the game's.
function playedCount(moves) {
  const parting = moves.findIndex((move, index) => move !== game.moves[index]);
  return parting < 0 ? moves.length : parting;
}

const isWhatIf = (moves) => playedCount(moves) < moves.length;

function go(toPly, toNote = note) {
  note = toNote && isWhatIf(toNote.line) ? toNote : null;
  ply = !note && toPly >= game.moves.length ? null : toPly;
  draw();
}

function draw() {
  const moves = shownLine().slice(0, shownPly());
  const isPlaying = Boolean(seat) && !game.result;
  seat?.show(game, board);
  drawBoard(moves);
  drawHeading(moves);
  drawTimeline();
  drawNotes(isPlaying ? [] : [...notes.values()], moves);
  $("#commentary").hidden = isPlaying;
  evaluation.show(isPlaying ? null : game, isWhatIf(moves) ? null : moves.length);
  let words = news?.head === game.head ? news.words : "";
  if (game.foul && ply === null) words = foulWords(game);
  Object.assign($("#news"), { textContent: words, hidden: !words });
  moveSlider();
}

function drawTitle({ x, o, event, rules }) {
  $("#title").replaceChildren(userText("bdi", "", x), " (X) v ", userText("bdi", "", o), " (O)");
  document.title = $("#title").textContent;
  const rulesInWords = rules.replaceAll(",", ", ").replace(/(\d+)x(\d+)k(\d+)/, "$1×$2, $3 in a row");
  const facts = [event, rulesInWords, board.hasStones && "X is black"].filter(Boolean);
  $("#facts").replaceChildren(...facts.flatMap((fact) => [" · ", userText("bdi", "", fact)]));
}

function drawBoard(moves) {
  const isLive = ply === null;
  const isAtEnd = moves.length === shownLine().length;
  board.show({
    moves,
    played: playedCount(moves),
    won: isAtEnd ? (note ?? game).winning_cells : [],
    fouls: isLive && game.foul ? moves.slice(-1) : [],
    targets: isLive && seat?.isToMove ? board.cells.filter((cell) => !moves.includes(cell)) : [],
  });
}

// The heading is always about the board below it. While that is not the live position, a smaller line gives the game.
function drawHeading(moves) {
  const isLive = ply === null;
  const last = moves.length ? `after ${moves.length} ${moves.at(-1)}` : "at the start";
  let heading = `${sideToMove(moves)} to move ${last}`;
  if (isWhatIf(moves)) {
    const isOver = note.result && moves.length === note.line.length;
    heading = `Not played: ${isOver ? resultWords(note.result) : `${sideToMove(moves)} to move`}`;
  } else if (isLive) {
    heading = seat?.isToMove ? `Your move, as ${seat.side}` : stateWords(game);
  }
  $("#turn").textContent = heading;
  $("#stage").classList.toggle("off-the-game", isWhatIf(moves));
  const banner = isWhatIf(moves) ? "◆ WHAT-IF · back to live" : "Replay · back to live";
  Object.assign($("#what-if"), { hidden: isLive, textContent: banner });
  const tip = game.moves.length ? `at move ${game.moves.length}` : "at its start";
  Object.assign($("#real-game"), { hidden: isLive, textContent: `The real game is ${tip}: ${stateWords(game)}.` });
}

function drawTimeline() {
  const timeline = $("#timeline");
  const played = playedCount(shownLine());
  const stops = ["start", ...shownLine()].map((name, at) => {
    const stop = at > played ? element("a", "stop what-if", `◆ ${name}`) : element("a", "stop", name);
    stop.onclick = () => go(at);
    return stop;
  });
  timeline.replaceChildren(...stops);
  stops[shownPly()].setAttribute("aria-current", "step");
  timeline.scrollTo(stops[shownPly()].offsetLeft - timeline.clientWidth / 2, 0);
}

const noteButtons = new WeakMap();

function drawNotes(shown, moves) {
  const buttons = shown.toReversed().map((each) => {
    if (!noteButtons.has(each)) noteButtons.set(each, noteButton(each));
    noteButtons.get(each).querySelector(".place").textContent = placeOf(each);
    return noteButtons.get(each);
  });
  arrange($("#notes"), buttons);

  const here = shown.filter((each) => each.text && String(each.line) === String(moves));
  $("#shown-note").hidden = !here.length;
  $("#shown-note").replaceChildren(...here.flatMap(signedWords));
}

function placeOf({ line }) {
  const numbered = line.map((move, index) => `${index + 1}\u00a0${move}`);
  return isWhatIf(line) ? `◆ what if ${numbered.slice(playedCount(line)).join(", ")}` : (numbered.at(-1) ?? "start");
}

function signedWords({ author, text }) {
  return [userText("bdi", "author", author), " ", userText("span", "words", text)];
}

function noteButton(each) {
  const button = element("button", "note");
  const [author, , words] = signedWords(each);
  button.append(author, " ", element("span", "place"), " ", words);
  button.onclick = () => {
    go(each.line.length, each);
    $("#stage").scrollIntoView({ block: "start" }); // On a phone the board lies above the notes.
  };
  return button;
}

// Keeps the reader's place if the new state still has it behind its tip, and otherwise follows the game.
function setGame(latest) {
  const former = game;
  const shownMoves = former && shownLine().slice(0, shownPly());
  game = latest;
  if (former?.key !== game.key) {
    if (former) news = { head: game.head, words: "The server has started afresh, and this is another game." };
    note = ply = null;
    return;
  }
  if (isWhatIf(former.moves)) news = { head: game.head, words: "The organiser has corrected the game." };
  if (note && !isWhatIf(note.line)) note = null;
  if (!note && (isWhatIf(shownMoves) || shownMoves.length === game.moves.length)) ply = null;
  if (seat && !game.result && former.head !== game.head) note = ply = null;
}

function take(message) {
  if (message.type === "note") {
    notes.delete(noteKey(message));
    notes.set(noteKey(message), message);
  } else if (message.key !== game.key) {
    feed.reload();
  } else if (message.revision > game.revision) {
    setGame(message);
  } else if (seat && message.revision === game.revision) {
    seat.check().then(draw, () => feed.reload()); // New seat links are announced by the same game again.
  }
  draw();
}

async function refresh() {
  await api(`games/${gameId}`).then(take, () => feed.reload());
}

async function load() {
  const { bookmark } = await api("games?limit=1");
  const latest = await api(`games/${gameId}`);
  const picture = await drawing("board", latest.rules);
  await seat?.check();
  const published = [];
  for (let after = 0; after !== null; ) {
    const page = await api(`notes?game=${gameId}&after=${after}`);
    published.push(...page.notes);
    after = page.next;
  }

  if (latest.key !== game?.key) {
    board = new Board(picture);
    board.onPick = (cell) => seat.play(cell);
    board.onFirstTap = (cell) => ($("#turn").textContent = `Tap ${cell} again to play there`);
    $("#board").replaceChildren(board.svg);
    drawTitle(latest);
  }
  setGame(latest);
  const unchanged = (each) => (notes.get(noteKey(each))?.text === each.text ? notes.get(noteKey(each)) : each);
  notes = new Map(published.map((each) => [noteKey(each), unchanged(each)]));
  $("main").hidden = false;
  draw();
  return bookmark;
}

const backToLive = () => game && go(Infinity, null);
const moveSlider = scrubber(
  (toPly) => game && go(toPly),
  () => (game ? { ply: shownPly(), last: shownLine().length } : { ply: 0, last: 0 }),
  { Escape: backToLive },
);
const feed = new LiveFeed({ query: `&game=${gameId}`, load, take });
$("#what-if").onclick = backToLive;
$("#all-games").href = ROOT;
addEventListener("hashchange", () => feed.reload());
feed.run();
