// The head camera's picture with its boxes, and a card of two buttons for each box.

import { $, button, make, reconcile, setSource } from "./dom.js";
import { post } from "./server.js";

export const NOT_AN_OBJECT = "not an object";

const keyOf = (found, index) => (found.track === "0" ? `#${index}` : found.track);
const percent = (share) => `${share * 100}%`;
const certainty = (found) => `${Math.min(99, Math.round(found.confidence * 100))}%`;

function highlight(key) {
  for (const element of [...$("boxes").children, ...$("objects").children]) {
    element.classList.toggle("chosen", element.dataset.key === key);
  }
}

function makeBox() {
  const box = make("div", { className: "box" }, make("span"));
  box.onclick = () => {
    highlight(box.dataset.key);
    $("objects").querySelector(".chosen").scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  return box;
}

function makeCard({ track }) {
  const card = make(
    "li",
    {},
    make("img", { alt: "" }),
    make("p", {}, make("strong"), make("span", { className: "quiet" })),
    button("Learn this one", () => post("pick", { track })),
    button("That is wrong", () => post("pick", { track, wrong: true }), "plain"),
  );
  card.onpointerenter = () => highlight(card.dataset.key);
  card.onpointerleave = () => highlight(null);
  return card;
}

export function showTable(sighting, robot) {
  $("picture").hidden = !sighting;
  $("no-picture").hidden = Boolean(sighting);
  if (sighting) setSource($("picture"), sighting.picture);
  const objects = sighting?.objects ?? [];
  const is = (found, role) => found.track !== "0" && found.track === robot?.[role];

  function mark(element, found) {
    element.classList.toggle("unknown", !found.label);
    element.classList.toggle("nothing", found.label === NOT_AN_OBJECT);
    element.classList.toggle("attended", is(found, "attended"));
  }

  reconcile($("boxes"), objects, keyOf, makeBox, (box, found) => {
    const [x0, y0, x1, y1] = found.box;
    const [left, top, width, height] = [x0, y0, x1 - x0, y1 - y0].map(percent);
    Object.assign(box.style, { left, top, width, height });
    box.firstChild.textContent = found.label ? `${found.label} ${certainty(found)}` : "?";
    mark(box, found);
  });
  reconcile($("objects"), objects, keyOf, makeCard, (card, found) => {
    const [crop, words, learn, wrong] = card.children;
    const detail = found.label ? `${certainty(found)} sure` : "New to it";
    setSource(crop, found.crop);
    words.firstChild.textContent = found.label ?? "Unknown";
    words.lastChild.textContent = is(found, "picked") ? "Next" : detail;
    learn.disabled = wrong.disabled = Boolean(robot?.halted);
    mark(card, found);
  });
}
