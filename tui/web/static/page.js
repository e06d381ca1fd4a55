// Starts textual-serve's terminal, and brings the page back after a dropped connection.

const terminal = document.getElementById("terminal");
const statusLine = document.getElementById("status");
const again = document.getElementById("start");
const DELIBERATE_CLOSES = [1000, 1008];

terminal.dataset.sessionWebsocketUrl = new URL("ws", location.href).href.replace(/^http/, "ws");
again.addEventListener("click", () => location.reload());

async function reloadWhenBack() {
  const reply = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (reply && [200, 403].includes(reply.status)) location.reload();
  else setTimeout(reloadWhenBack, 1000);
}

// The stock script keeps its socket to itself, and this is the only way to learn why it closed.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("open", () => terminal.querySelector("textarea").focus());
    this.addEventListener("close", ({ code, reason }) => {
      if (DELIBERATE_CLOSES.includes(code)) {
        statusLine.textContent = reason || "You have left the table.";
        again.hidden = false;
      } else {
        statusLine.textContent = "The connection was lost. Trying again…";
        setTimeout(reloadWhenBack, 1000);
      }
    });
  }
};

// The terminal measures its cells once, so the font has to be there first.
const startTerminal = window.onload;
window.onload = () => document.fonts.load('16px "Roboto Mono"').finally(startTerminal);
