// The open question, whether about the robot's object or about uploaded photos.

import { $, button, fill, make } from "./dom.js";
import { post } from "./server.js";
import { NOT_AN_OBJECT } from "./table.js";

let shown = null;

async function answer(text, exact = true) {
  const { id } = shown;
  $("question").classList.add("sending");
  const reply = await post("answer", { question: id, text, exact });
  $("question").classList.remove("sending");
  if (!reply || shown?.id !== id) return;
  if (reply.meant) {
    fill(
      $("ask-back"),
      make("p", {}, "Did you mean ", make("strong", {}, reply.meant), "?"),
      button(`Yes, ${reply.meant}`, () => answer(reply.meant, false), "primary"),
      button(`No, ${reply.typed}`, () => answer(reply.typed)),
    );
  } else {
    fill($("ask-back"), reply.hint ?? "");
    $("name").value = "";
  }
}

$("answer").onsubmit = (event) => {
  event.preventDefault();
  answer($("name").value, false);
};
$("name").oninput = () => fill($("ask-back"));
$("skip").onclick = () => answer("");
$("no-object").onclick = () => answer(NOT_AN_OBJECT);

export function showQuestion(question) {
  if (question === shown) return;
  const isNew = question?.id !== shown?.id;
  shown = question;
  $("question").hidden = !question;
  document.title = question ? `${question.text} · Focal` : "Focal";
  if (!question) return;
  $("question-text").textContent = question.text;
  $("reason").textContent = question.reason;
  $("name").placeholder = question.guesses.length ? "Or type another name" : "Type its name";
  fill(
    $("guesses"),
    ...question.guesses.map((name) =>
      name === question.guess
        ? button(`Yes, ${name}`, () => answer(name), "primary")
        : button(name, () => answer(name)),
    ),
  );
  if (!isNew) return;
  fill($("views"), ...question.pictures.map((src) => make("img", { src, alt: "A view of it" })));
  fill($("ask-back"));
  $("name").value = "";
  // On a phone the keyboard would cover the views; nor may a word typed elsewhere land here.
  const isTyping = document.activeElement.matches("input:not([type=file])");
  if (matchMedia("(pointer: fine)").matches && !isTyping) $("name").focus({ preventScroll: true });
}
