// The xterm.js that textual-serve ships, kept at a readable size in whatever room the page has.

const OSC_NUMBER = 7700; // as in tui/app/browser.py
const FONTS = '"Suits", "Roboto Mono", Menlo, "DejaVu Sans Mono", monospace';
const [LEAST_FONT, USUAL_FONT, MOST_FONT] = [14, 16, 48];
// Its cells are 9 by 20 px, so five columns and two lines make room for a fingertip.
const FONT_FOR_FINGERS = 15;
const LINE_FOR_FINGERS = 20;

const element = document.getElementById("terminal");
const startStock = window.onload;
window.onload = null;

// The stock script exports nothing, so its object is caught as it is built.
function stockTerminal() {
  let stock;
  Object.defineProperty(Object.prototype, "webglAddon", {
    configurable: true,
    set(addon) {
      delete Object.prototype.webglAddon;
      stock = Object.assign(this, { webglAddon: addon, connect() {}, socket: null });
      addon.activate = () => {}; // the canvas renderer replaces it, unless it fails first
    },
  });
  startStock();
  stock.socket = { send() {} };
  return stock;
}

// The largest that leaves 80 by 24 cells, each of which is about 0.6 by 1.35 of the font's size.
function fittingFont() {
  const fitting = Math.floor(Math.min(element.clientWidth / 49, element.clientHeight / 33));
  return Math.min(Math.max(fitting, LEAST_FONT), USUAL_FONT);
}

// Gives the terminal, and an event for each thing that the app says to the page.
export async function openTerminal(isForFingers, chosenFont) {
  // The terminal measures and keeps its letters, so the fonts have to be there first.
  await document.fonts.load(`16px ${FONTS}`, "W♠").catch(() => {});
  element.dataset.fontSize = USUAL_FONT;
  // A browser that imitates a phone reports a canvas in the wrong pixels, and xterm.js can do without.
  const observer = window.ResizeObserver;
  window.ResizeObserver = class {
    observe() {}
    disconnect() {}
  };
  const { terminal } = stockTerminal();
  window.ResizeObserver = observer;
  terminal.options.fontFamily = FONTS;

  function fit() {
    // An iPhone's keyboard covers the page, and leaves its size alone.
    if (visualViewport.scale === 1) {
      document.body.style.height = `${visualViewport.height}px`;
      scrollTo(0, 0);
    }
    const font = chosenFont || (isForFingers ? FONT_FOR_FINGERS : fittingFont());
    terminal.options.fontSize = Math.min(Math.max(font, 6), MOST_FONT);
    const cell = () => terminal._core._renderService.dimensions.css.cell;
    if (isForFingers && !chosenFont && cell().height < LINE_FOR_FINGERS - 0.1) {
      terminal.options.lineHeight *= (LINE_FOR_FINGERS + 0.2) / cell().height;
    }
    const count = (room, each) => Math.max(2, Math.floor(room / each + 0.01));
    terminal.resize(count(element.clientWidth, cell().width), count(element.clientHeight, cell().height));
  }
  fit();
  window.onresize = visualViewport.onresize = fit;

  const news = new EventTarget();
  terminal.parser.registerOscHandler(OSC_NUMBER, (text) => {
    for (const [name, detail] of Object.entries(JSON.parse(text))) {
      news.dispatchEvent(new CustomEvent(name, { detail }));
    }
    return true;
  });
  return { terminal, news };
}
