// How often the guess was right: a bar for each question, or for each run of them once there are many.

import { $, counted, fill, make } from "./dom.js";

const MOST_BARS = 24;
const LATELY = 20;

const countIn = (record, letter) => record.split(letter).length - 1;

function makeBar(run, first) {
  const last = first + run.length - 1;
  const questions = last > first ? `Questions ${first} to ${last}` : `Question ${first}`;
  const bar = make("div", { title: `${questions}: ${countIn(run, "r")} right` });
  for (const letter of "nwr") {
    const part = bar.appendChild(make("span", { className: letter }));
    part.style.flexGrow = countIn(run, letter);
  }
  return bar;
}

export function showRecord(record) {
  const size = Math.ceil(record.length / MOST_BARS);
  const bars = [];
  for (let start = 0; start < record.length; start += size) {
    bars.push(makeBar(record.slice(start, start + size), start + 1));
  }
  fill($("chart"), ...bars);
  $("legend").hidden = !record;
  const lately = record.slice(-LATELY);
  const [right, wrong, none] = [..."rwn"].map((letter) => countIn(lately, letter));
  $("record-text").textContent = record
    ? `Of its last ${counted(lately.length, "question")}: ${right} right, ${wrong} wrong, ` +
      `${none} without a guess.`
    : "This fills in as you answer its questions.";
}
