import { sentence, toast } from "./dom.js";

const RETRY_MS = 500;
const SILENCE_MS = 12000;

/** Resolves to the reply, or to null once the person has been told why there is none. */
export async function request(path, options) {
  try {
    const response = await fetch(`api/${path}`, options);
    const reply = await response.json();
    if (response.ok) {
      if (reply?.said) toast(reply.said);
      return reply ?? {};
    }
    const cause = typeof reply.detail === "string" ? reply.detail : "that was not understood";
    toast(`${sentence(cause)}${cause.endsWith("?") ? "" : "."}`, { failed: true });
  } catch {
    toast("Focal did not answer.", { failed: true });
  }
  return null;
}

export const post = (path, body = {}) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

/** Listens for as long as the page is in view, through any break or restart. */
export function listen(onNews, onLost) {
  let source, timer;

  function lose() {
    onLost({ refused: source.readyState === EventSource.CLOSED });
    source.close();
    clearTimeout(timer);
    timer = setTimeout(connect, RETRY_MS);
  }

  function connect() {
    source?.close();
    clearTimeout(timer);
    // A hidden tab must not keep the robot's camera running.
    if (document.hidden) return;
    source = new EventSource("api/events");
    source.onerror = lose;
    source.onmessage = (event) => {
      clearTimeout(timer);
      timer = setTimeout(lose, SILENCE_MS);
      onNews(JSON.parse(event.data));
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
