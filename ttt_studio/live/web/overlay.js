// Shows the parts that the workbench sends, and nothing once it has gone.
// It uses a WebSocket because a streaming program's sources share one browser, and so six HTTP connections.

const RETRY_MS = 1000;

function showPicture(name, svg) {
  $(`#${name}`).replaceChildren(...(svg ? [parsedSvg(svg)] : []));
  return Boolean(svg);
}

function playerName(side, name, state) {
  const player = element("span", `player ${side}`);
  player.classList.toggle("to-move", state.to_move === side);
  const sign = element("span", state.has_stones ? "stone" : "letter", side.toUpperCase());
  player.append(sign, userText("bdi", "name", name));
  return player;
}

// Each draws its part, and returns whether there was anything to draw.
const DRAWERS = {
  players(state) {
    const middle = element("span", "result", state.result || "v");
    $("#players").replaceChildren(playerName("x", state.x, state), middle, playerName("o", state.o, state));
    $("#players").hidden = !(state.x || state.o);
    $("#event").textContent = state.event;
    return Boolean(state.x || state.o || state.event);
  },
  board(state) {
    Object.assign($("#banner"), { textContent: `◆ ${state.banner}`, hidden: !state.banner });
    return showPicture("board", state.board);
  },
  comment(state) {
    const paragraphs = state.comments.map(({ author, text }) => {
      const paragraph = element("p", "note");
      paragraph.append(userText("span", "words", text));
      if (author) paragraph.append(userText("bdi", "author", author));
      return paragraph;
    });
    const heading = element("p", "move", [state.move, state.verdict].filter(Boolean).join(" · "));
    $("#comment").replaceChildren(heading, ...paragraphs);
    return Boolean(paragraphs.length || state.verdict);
  },
  bar: (state) => showPicture("bar", state.bar),
  graph: (state) => showPicture("graph", state.graph),
  map: (state) => showPicture("map", state.map),
};

function show(state) {
  $("main").hidden = !state;
  if (!state) return;
  for (const part of data.parts) $(`.part-${part}`).hidden = !DRAWERS[part](state);
  fit();
}

function fit() {
  if ($("#comment")) shrinkToFit($(".part-comment"));
  if ($("#map svg")) cropAroundCursor($("#map svg"));
}

// The map's text stays as large as the page's, and the map is cut to the room that there is.
function cropAroundCursor(map) {
  map.dataset.whole ??= map.getAttribute("viewBox");
  const [left, top, width, height] = map.dataset.whole.split(" ").map(Number);
  const scale = parseFloat(getComputedStyle(map.parentNode).fontSize) / map.getAttribute("font-size");
  const [across, down] = [map.parentNode.clientWidth / scale, map.parentNode.clientHeight / scale];
  const cursor = map.querySelector(".current").getBBox();
  const x = windowStart(left, width, across, cursor.x + cursor.width / 2);
  const y = windowStart(top, height, down, cursor.y + cursor.height / 2);
  map.setAttribute("viewBox", `${x} ${y} ${across} ${down}`);
}

// Where a window of this size begins, so as to lie around `middle` and within the picture.
function windowStart(start, length, size, middle) {
  if (size >= length) return start - (size - length) / 2;
  return Math.max(start, Math.min(middle - size / 2, start + length - size));
}

// Nobody can scroll a stream, so a long comment is set smaller.
function shrinkToFit(panel) {
  for (let size = 100; size >= 50; size -= 10) {
    panel.firstElementChild.style.fontSize = `${size}%`;
    if (panel.scrollHeight <= panel.clientHeight) return;
  }
}

function connect() {
  const socket = new WebSocket(`ws://${location.host}/socket?parts=${data.parts}`);
  socket.onmessage = (event) => show(JSON.parse(event.data));
  socket.onclose = () => {
    show(null);
    setTimeout(connect, RETRY_MS);
  };
}

addEventListener("resize", fit);
connect();
