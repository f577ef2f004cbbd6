
const byId = new Map(data.map((node) => [node.id, node]));
const links = new Map($$("#lines a").map((link) => [link.hash.slice(1), link]));
const showParts = partsOf($(".board"));
data.forEach((node, index) => {
  Object.assign(node, { parent: data[node.parent], children: [], notes: $(`#notes${index}`) });
  node.ply = node.parent ? node.parent.ply + 1 : 0;
  node.parent?.children.push(node);
});

let here = data[0];
let line = [];

// The line through a node: its past, and then the game or else its first continuation.
function lineThrough(node) {
  const nodes = [];
  for (let each = node; each; each = each.parent) nodes.unshift(each);
  for (let each = node.children[0]; each && each.played === node.played; each = each.children[0]) nodes.push(each);
  return nodes;
}

function follow(node) {
  line = lineThrough(node);
  $("#timeline").replaceChildren(
    ...line.map((each) => {
      const stop = element("a", `stop leads-${each.leader}${each.played ? "" : " what-if"}`, each.move);
      return Object.assign(stop, { href: `#${each.id}` });
    }),
  );
  show(node);
}

function show(node) {
  if (here.notes) here.notes.hidden = true;
  if (node.notes) node.notes.hidden = false;
  here = node;
  showParts([...line.slice(0, node.ply + 1).flatMap((each) => each.stones), ...node.parts]);
  $("#turn").textContent = node.turn;
  $("#verdict").textContent = node.verdict && `· ${node.verdict}`;
  $("#heading").textContent = node.ply ? `Notes on ${node.label}` : "Notes on the start";
  Object.assign($("#what-if"), { hidden: node.played, href: `#${lastPlayed().id}` });
  for (const link of $$("[aria-current]")) link.removeAttribute("aria-current");
  for (const link of [links.get(node.id), $("#timeline").children[node.ply]]) {
    link.setAttribute("aria-current", "step");
    const box = link.closest("nav");
    box.scrollTo(link.offsetLeft - box.clientWidth / 2, link.offsetTop - box.clientHeight / 2);
  }
  moveSlider();
  history.replaceState(null, "", `#${node.id}`);
}

function lastPlayed() {
  return line.slice(0, here.ply + 1).findLast((node) => node.played);
}

function changeLine(step) {
  const forks = line.filter((node) => node.parent?.children.length > 1);
  const fork = forks.findLast((node) => node.ply <= here.ply) ?? forks[0];
  const sibling = fork?.parent.children[fork.parent.children.indexOf(fork) + step];
  if (sibling) follow(sibling);
}

function followAddress() {
  const node = byId.get(location.hash.slice(1)) ?? data[0];
  if (line.includes(node) && !node.played) show(node);
  else follow(node);
}

const moveSlider = scrubber(
  (ply) => show(line[ply]),
  () => ({ ply: here.ply, last: line.length - 1 }),
  { ArrowUp: () => changeLine(-1), ArrowDown: () => changeLine(1), Escape: () => follow(lastPlayed()) },
);
$("#values").onchange = (event) => document.body.classList.toggle("no-values", !event.target.checked);
for (const box of $$(".by")) {
  box.onchange = () => {
    for (const note of $$(".note")) if (note.dataset.author === box.value) note.hidden = !box.checked;
  };
}
addEventListener("hashchange", followAddress);
followAddress();
