// The classes, the latest lesson with its undo, and the way into each class.

import { followClass, openClass, thumbnail, thumbnailSource } from "./class.js";
import { $, button, counted, make, reconcile, setSource } from "./dom.js";
import { post } from "./server.js";

const PAGE = 24;
const FRESH_MS = 10 * 60 * 1000;
let classes = [];
let most = PAGE;
let newest = null;

function makeTile({ label, uid }) {
  const tile = button("", () => openClass(label));
  tile.append(thumbnail(uid), make("strong", {}, label), make("span", { className: "quiet" }));
  return make("li", {}, tile);
}

function showClasses() {
  const wanted = $("filter").value.trim().toLowerCase();
  const found = classes.filter(({ label }) => label.includes(wanted));
  $("more-classes").hidden = found.length <= most;
  reconcile($("classes"), found.slice(0, most), (one) => one.uid + one.label, makeTile, (li, one) => {
    li.querySelector("span").textContent = counted(one.count, "lesson");
  });
}

/** After an undo the lesson before it is not offered, or a double tap would take back both. */
function showLatest(latest) {
  const isFresh = latest && Date.now() - Date.parse(latest.taught_at) < FRESH_MS;
  if (latest && (newest ? latest.taught_at > newest.taught_at : isFresh)) newest = latest;
  $("latest").hidden = !latest || latest.uid !== newest?.uid;
  if ($("latest").hidden) return;
  setSource($("latest-picture"), thumbnailSource(latest.uid));
  $("latest-label").textContent = latest.label;
  $("undo").onclick = () => post("correct", { kind: "undo", lesson: latest.number });
}

$("filter").oninput = showClasses;
$("more-classes").onclick = () => {
  most += 4 * PAGE;
  showClasses();
};

export function showGallery(memory) {
  classes = memory.classes;
  const lessons = classes.reduce((sum, one) => sum + one.count, 0);
  $("totals").textContent = lessons
    ? `${counted(classes.length, "class", "classes")} from ${counted(lessons, "lesson")}`
    : "Nothing yet. Each answer becomes a lesson here.";
  $("filter").hidden = classes.length <= 12 && !$("filter").value;
  showLatest(memory.latest);
  showClasses();
  reconcile($("labels"), classes, (one) => one.label, (one) => make("option", { value: one.label }));
  followClass(classes.map((one) => one.label));
}
