// One class in a dialog: its lessons, and every correction of them.

import { $, button, counted, fill, make, reconcile } from "./dom.js";
import { post, request } from "./server.js";

const PAGE = 40;
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
let label = null;
let known = [];
let lessons = [];
let most = PAGE;

export const thumbnailSource = (uid) => `api/thumbnails/${encodeURIComponent(uid)}`;
export const thumbnail = (uid) => make("img", { loading: "lazy", alt: "", src: thumbnailSource(uid) });

/** For what cannot be taken back. */
function confirmThat(text, verb, correction) {
  fill(
    $("confirm"),
    make("p", {}, text),
    button(verb, () => post("correct", correction), "danger"),
    button("Cancel", () => fill($("confirm"))),
  );
}

function makeRow({ number, uid, taught_at }) {
  const name = make("input", { value: label, required: true, maxLength: 200 });
  name.setAttribute("list", "labels");
  name.setAttribute("aria-label", `The name of lesson ${number}`);
  const remove = button("Remove", () => {
    // The next row moves up under the finger, so a second tap must not remove that one too.
    if (remove.className === "danger") post("correct", { kind: "undo", lesson: number });
    remove.className = "danger";
    remove.textContent = "Really remove";
  }, "plain");
  const form = make("form", { className: "row" }, name, make("button", {}, "Relabel"), remove);
  form.onsubmit = (event) => {
    event.preventDefault();
    post("correct", { kind: "relabel", lesson: number, new_label: name.value });
  };
  const when = `Lesson ${number}, ${TIME.format(new Date(taught_at))}`;
  return make("li", {}, thumbnail(uid), make("p", { className: "quiet" }, when), form);
}

function showLessons() {
  $("more-lessons").hidden = lessons.length <= most;
  reconcile($("lessons"), lessons.slice(0, most), (one) => one.uid + one.label, makeRow);
}

async function loadLessons() {
  const asked = label;
  const reply = await request(`lessons?${new URLSearchParams({ label })}`);
  if (reply && asked === label) {
    lessons = reply;
    showLessons();
  }
}

export function openClass(name) {
  [label, lessons, most] = [name, [], PAGE];
  $("class-title").textContent = $("new-name").value = label;
  fill($("confirm"));
  showLessons();
  $("class").showModal();
  loadLessons();
}

export function followClass(labels) {
  known = labels;
  if (!known.includes(label)) $("class").close();
  else if ($("class").open) loadLessons();
}

$("rename").onsubmit = (event) => {
  event.preventDefault();
  const name = $("new-name").value.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
  const correction = { kind: "rename", label, new_label: $("new-name").value };
  if (name === label) return;
  if (known.includes(name)) confirmThat(`Make ${label} and ${name} one class?`, "Merge", correction);
  else post("correct", correction);
};
$("forget").onclick = () =>
  confirmThat(`Forget ${label} and its ${counted(lessons.length, "lesson")}?`, "Forget for good", {
    kind: "forget",
    label,
  });
$("more-lessons").onclick = () => {
  most += 4 * PAGE;
  showLessons();
};
$("close-class").onclick = () => $("class").close();
