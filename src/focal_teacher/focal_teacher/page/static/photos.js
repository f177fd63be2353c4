// Photos that are chosen or dropped anywhere on the page.

import { $, counted, toast } from "./dom.js";
import { request } from "./server.js";

const invitation = $("drop-text").textContent;

async function upload(files) {
  if (!files.length) return;
  const body = new FormData();
  for (const file of files) body.append("photos", file);
  $("drop").classList.add("sending");
  $("drop-text").textContent = `Looking at ${counted(files.length, "photo")}…`;
  const reply = await request("photos", { method: "POST", body });
  $("drop").classList.remove("sending");
  $("drop-text").textContent = invitation;
  $("photos").value = "";
  if (reply?.passed_over.length) toast(`Passed over: ${reply.passed_over.join(", ")}.`);
  if (reply) scrollTo({ top: 0, behavior: "smooth" });
}

$("photos").onchange = () => upload([...$("photos").files]);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  upload([...event.dataTransfer.files]);
};
