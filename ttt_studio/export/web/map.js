// Makes a map from map_svg clickable. Returns a function that marks the move with an address, and scrolls to it.
function clickableMap(svg, go) {
  const moves = new Map();
  for (const move of svg.querySelectorAll(".map-move")) {
    const addresses = move.dataset.at.split("|");
    for (const address of addresses) moves.set(address, move);
    move.addEventListener("click", () => go(addresses[0]));
  }
  svg.classList.add("clickable");

  // Only the frame scrolls: scrollIntoView would move the page from under the reader too.
  function reveal(move) {
    const frame = svg.closest(".map-frame");
    if (!frame) return;
    const view = frame.getBoundingClientRect();
    const box = move.getBoundingClientRect();
    const margin = Math.min(view.width / 4, 120);
    if (box.left < view.left + margin || box.right > view.right - margin) {
      frame.scrollLeft += (box.left + box.right - view.left - view.right) / 2;
    }
    if (box.top < view.top + box.height || box.bottom > view.bottom - box.height / 2) {
      frame.scrollTop += (box.top + box.bottom - view.top - view.bottom) / 2;
    }
  }

  return (address) => {
    svg.querySelector(".current")?.classList.remove("current");
    const move = moves.get(String(address));
    move?.classList.add("current");
    if (move) reveal(move);
  };
}
