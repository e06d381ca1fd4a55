// Starts textual-serve's terminal, and brings the page back after a dropped connection.

const terminal = document.getElementById("terminal");
const statusLine = document.getElementById("status");
const again = document.getElementById("start");
const settings = new URLSearchParams(location.search);
const DELIBERATE_CLOSES = [1000, 1008];
const GOING_AWAY = 1001;

// Small enough for 80 by 24 cells, each of which is about 0.6 by 1.35 of the font's size.
function fontSize() {
  const fitting = Math.floor(Math.min(16, terminal.clientWidth / 51, terminal.clientHeight / 34));
  return Math.min(Math.max(Number(settings.get("fontsize")) || fitting, 6), 48);
}

async function reloadWhenBack() {
  const reply = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (reply && [200, 403].includes(reply.status)) location.reload();
  else setTimeout(reloadWhenBack, 1000);
}

function explainClosing({ code, reason }) {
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

// The stock script keeps its socket to itself, and this is the only way to add to it or learn why it closed.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(`${url}&${new URLSearchParams({ name: settings.get("name") ?? "" })}`);
    this.addEventListener("open", () => {
      if (document.activeElement === document.body) terminal.querySelector("textarea").focus();
    });
    this.addEventListener("close", explainClosing);
  }

  send(message) {
    if (this.readyState === this.OPEN) super.send(message);
  }
};

terminal.dataset.sessionWebsocketUrl =
  location.origin.replace(/^http/, "ws") + location.pathname.replace(/\/?$/, "/ws");
again.addEventListener("click", () => location.reload());

// The terminal measures its cells once, so the font has to be there first.
const startTerminal = window.onload;
window.onload = () => {
  terminal.dataset.fontSize = fontSize();
  document.fonts.load('16px "Roboto Mono"').finally(startTerminal);
};
