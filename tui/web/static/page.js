// Joins the terminal to its process on the server, and brings the page back after a dropped connection.

import { openTerminal } from "./terminal.js";
import { followFingers, isForFingers } from "./touch.js";

const DELIBERATE_CLOSES = [1000, 1008];
const GOING_AWAY = 1001;
// Silence is counted in beats and not by the clock, since a hidden tab's timers are slowed.
const BEAT_MS = 3000;
const SILENT_BEATS = 4;

const statusLine = document.getElementById("status");
const again = document.getElementById("start");
const address = new URLSearchParams(location.search);

// A browser may refuse storage. The looks then last as long as the page.
function storedLooks() {
  try {
    return JSON.parse(localStorage.getItem("looks")) ?? {};
  } catch {
    return {};
  }
}

function storeLooks(looks) {
  try {
    localStorage.setItem("looks", JSON.stringify(looks));
  } catch {}
}

async function reloadWhenBack() {
  const asking = { cache: "no-store", signal: AbortSignal.timeout(BEAT_MS) };
  const reply = await fetch(location.href, asking).catch(() => null);
  if (reply && [200, 403].includes(reply.status)) location.reload();
  else setTimeout(reloadWhenBack, 1000);
}

function explainClosing({ code, reason }) {
  document.body.classList.add("-closed");
  if (DELIBERATE_CLOSES.includes(code)) {
    statusLine.textContent = reason || "You have left the table.";
    again.hidden = false;
    return;
  }
  statusLine.textContent =
    code === GOING_AWAY
      ? "The host has stopped. This page comes back if it starts again."
      : "The connection was lost. Trying again…";
  document.body.classList.add("-waiting");
  setTimeout(reloadWhenBack, 1000);
}

// Returns the function that sends a message.
function connect(terminal) {
  const query = new URLSearchParams({
    ...storedLooks(),
    width: terminal.cols,
    height: terminal.rows,
    touch: isForFingers,
    name: address.get("name") ?? "",
  });
  const path = location.pathname.replace(/\/?$/, "/ws");
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}?${query}`);
  const send = (...message) => socket.readyState === socket.OPEN && socket.send(JSON.stringify(message));
  const sendSize = () => send("resize", { width: terminal.cols, height: terminal.rows });

  let silentBeats = 0;
  const heart = setInterval(() => {
    if (++silentBeats > SILENT_BEATS) end({});
    else send("ping", "");
  }, BEAT_MS);

  function end(closing) {
    clearInterval(heart);
    socket.onclose = socket.onmessage = null;
    socket.close();
    explainClosing(closing);
  }

  socket.binaryType = "arraybuffer";
  socket.onclose = end;
  socket.onopen = () => {
    sendSize();
    if (document.activeElement === document.body) terminal.focus();
    send("focus");
  };
  socket.onmessage = ({ data }) => {
    silentBeats = 0;
    if (typeof data === "string") return;
    terminal.write(new Uint8Array(data));
    document.body.classList.add("-first-byte");
  };
  terminal.onResize(sendSize);
  terminal.onData((keys) => send("stdin", keys));
  return send;
}

again.addEventListener("click", () => location.reload());
document.getElementById("name")?.focus();

const { terminal, news } = await openTerminal(isForFingers, Number(address.get("fontsize")));
const send = connect(terminal);
news.addEventListener("looks", ({ detail }) => storeLooks(detail));
news.addEventListener("background", ({ detail }) => (document.body.style.background = detail));
if (isForFingers) {
  followFingers(terminal, news, (keys) => send("stdin", keys));
} else {
  for (const change of ["focus", "blur"]) terminal.textarea.addEventListener(change, () => send(change));
}
