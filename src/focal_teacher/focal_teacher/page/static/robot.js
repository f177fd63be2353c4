// What the robot is doing, and the buttons that hold it back.

import { $, counted, make, reconcile } from "./dom.js";
import { post } from "./server.js";

const ACTIVITIES = {
  starting: "Starting up",
  gone: "The learner is not running",
  idle: "Ready",
  looking: "Looking at the table",
  planning: "Planning a closer look",
  driving: "Driving up to it",
  reaching: "Reaching out",
  capturing: "Looking all around it",
  retreating: "Tucking its arm in",
  asking: "Waiting for your answer",
  returning: "Stepping back",
};
let paused = false;

$("pause").onclick = () => post("pause", { paused: !paused });
$("stop").onclick = () => post("stop");
$("resume").onclick = () => post("resume");
$("start").onclick = () => post("round");

function doing(robot) {
  if (robot.halted) return "Halted";
  if (robot.paused && robot.activity === "idle") return "Paused";
  const text = ACTIVITIES[robot.activity] ?? robot.activity;
  return robot.activity === "capturing" ? `${text}: ${counted(robot.views, "view")}` : text;
}

function hint(robot) {
  if (robot.halted) return "";
  if (robot.can_start) return "Set the table and stand clear of the robot.";
  if (!robot.paused) return "";
  return robot.activity === "idle"
    ? "Pick an object to teach, or carry on."
    : "It will pause after this table.";
}

export function showRobot(robot, isAsking) {
  document.body.classList.toggle("with-robot", Boolean(robot));
  if (!robot) {
    $("activity").textContent = "Teaching from photos";
    return;
  }
  paused = robot.paused;
  const atRest = ["idle", "asking", "gone"].includes(robot.activity);
  $("activity").textContent = $("waiting-text").textContent = doing(robot);
  $("activity").className = robot.halted ? "halted" : atRest ? "" : "busy";
  $("pause").textContent = paused ? "Carry on" : "Pause";
  $("pause").classList.toggle("primary", paused);
  $("halted").hidden = !robot.halted;
  $("halted-reason").textContent = robot.halted;
  $("waiting").hidden = isAsking;
  $("waiting-hint").textContent = hint(robot);
  $("start").hidden = !robot.can_start;
  reconcile($("said"), robot.said, (text, index) => index + text, (text) => make("li", {}, text));
}
