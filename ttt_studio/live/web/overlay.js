
new EventSource("events").onmessage = (event) => {
  const { board, banner } = JSON.parse(event.data);
  $("#board").replaceChildren(parsedSvg(board));
  Object.assign($("#banner"), { textContent: `◆ ${banner}`, hidden: !banner });
};
