// Solving exercises. Every try was worked out beforehand, so this only looks it up and plays it out.

const MOVE_MILLISECONDS = 550;
const solved = new Set();
const revealed = new Set();
let current = 0;
let board = null;
let timer = null;

const links = data.map((_, index) => Object.assign(element("a", "", index + 1), { href: `#${index + 1}` }));
$("#numbers").append(...links);

function tell(mood, verdict, reason, origin = "") {
  $("#feedback").className = `card ${mood}`;
  $("#verdict").textContent = verdict;
  $("#reason").textContent = reason;
  $("#origin").textContent = origin;
  $("#progress").textContent = `Exercise ${current + 1} of ${data.length} · ${data[current].rules} · ${solved.size} solved`;
  links.forEach((link, index) => link.classList.toggle("solved", solved.has(index)));
}

function ask() {
  clearTimeout(timer);
  board.show({ targets: Object.keys(data[current].tries) });
  tell("", "", "Play your move on the board.");
  $("#again").disabled = true;
}

// A wrong try is drawn as a what-if.
function playOut(cell, isRight) {
  const moves = data[current].tries[cell].play.split(" ");
  const showUpTo = (count) => {
    board.show({ moves: moves.slice(0, count), played: isRight ? count : 0 });
    if (count < moves.length) timer = setTimeout(showUpTo, MOVE_MILLISECONDS, count + 1);
  };
  clearTimeout(timer);
  showUpTo(matchMedia("(prefers-reduced-motion: reduce)").matches ? moves.length : 1);
  $("#again").disabled = false;
}

function attempt(cell) {
  const exercise = data[current];
  const isRight = exercise.answers.includes(cell);
  if (isRight) {
    if (!revealed.has(current)) solved.add(current);
    tell("right", "Right.", exercise.tries[cell].text, exercise.origin);
  } else if (exercise.unproven.includes(cell)) {
    tell("", "There is a surer way.", exercise.tries[cell].text);
  } else {
    tell("wrong", "Not this.", exercise.tries[cell].text);
  }
  playOut(cell, isRight);
}

function reveal() {
  const exercise = data[current];
  revealed.add(current);
  tell("", "The answer", exercise.solution, exercise.origin);
  playOut(exercise.answers[0], true);
}

function openFromAddress() {
  const number = Number(location.hash.slice(1));
  current = Number.isInteger(number) && number >= 1 && number <= data.length ? number - 1 : 0;
  board = new Board(data[current].board);
  board.onPick = attempt;
  $("#board").replaceChildren(board.svg);
  const stones = board.hasStones ? " X is black." : "";
  $("#question").textContent = data[current].question + stones;
  $("#next").disabled = current === data.length - 1;
  links.forEach((link, index) => (link.ariaCurrent = index === current ? "true" : null));
  ask();
}

$("#again").onclick = ask;
$("#reveal").onclick = reveal;
$("#next").onclick = () => (location.hash = current + 2);
addEventListener("hashchange", openFromAddress);
openFromAddress();
