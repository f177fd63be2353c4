import { $, fill, sentence } from "./dom.js";
import { showGallery } from "./gallery.js";
import "./photos.js";
import { showQuestion } from "./question.js";
import { showRecord } from "./record.js";
import { showRobot } from "./robot.js";
import { listen } from "./server.js";
import { showTable } from "./table.js";

const state = {};

function onNews(news) {
  Object.assign(state, news);
  document.body.classList.remove("offline");
  document.body.classList.add("connected");
  $("offline").hidden = true;
  const problem = state.memory?.problem || state.robot?.problem;
  fill($("problem"), problem ? `${sentence(problem)}.` : "");
  showQuestion(state.photos ?? state.question);
  showRobot(state.robot, Boolean(state.question));
  showTable(state.sighting, state.robot);
  if (news.memory) {
    showGallery(news.memory);
    showRecord(news.memory.record);
  }
}

function onLost({ refused }) {
  document.body.classList.add("offline");
  $("activity").textContent = "Not connected";
  fill(
    $("offline"),
    refused
      ? "Focal refuses this page. Open the address that it printed."
      : "The link to Focal is lost. This page carries on as soon as it is back.",
  );
}

listen(onNews, onLost);
