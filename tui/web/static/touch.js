// Makes a tap a click and a swipe a turn of the wheel, and shows the keyboard only for a field.

export const isForFingers = matchMedia("(pointer: coarse), (max-width: 480px)").matches;

const SLOP_PX = 10; // how far a finger may slide and still be tapping
const GLIDE_MS = 250; // how soon a flick loses most of its speed
const LEAST_SPEED = 0.1; // in px a millisecond
// The mouse's buttons, as a terminal numbers them.
const LEFT = 0;
// Two modifier keys say which half of a line was tapped, as tui/app/fingers.py expects.
const [UPPER_HALF, LOWER_HALF] = [8, 16];
const WHEEL = { y: [64, 65], x: [66, 67] };

export function followFingers(terminal, news, type) {
  const screen = terminal.element.querySelector(".xterm-screen");
  const showKeyboard = keyboardOf(terminal.textarea);
  let fields = [];
  let stroke = null;
  let gliding = null;

  function cellSize() {
    const { width, height } = screen.getBoundingClientRect();
    return { x: width / terminal.cols, y: height / terminal.rows };
  }

  function cellAt({ x, y }) {
    const [corner, size] = [screen.getBoundingClientRect(), cellSize()];
    const within = (at, count) => Math.min(Math.max(Math.floor(at), 0), count - 1);
    return {
      x: within((x - corner.x) / size.x, terminal.cols),
      y: within((y - corner.y) / size.y, terminal.rows),
      half: ((y - corner.y) / size.y) % 1 < 0.5 ? UPPER_HALF : LOWER_HALF,
    };
  }

  const report = (button, { x, y }, end = "M") => `\x1b[<${button};${x + 1};${y + 1}${end}`;
  const pointOf = ({ changedTouches: [touch] }) => ({ x: touch.clientX, y: touch.clientY });

  function tap(cell) {
    const isUnder = ([x, y, width, height]) => cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height;
    showKeyboard(fields.some(isUnder));
    type(report(LEFT + cell.half, cell) + report(LEFT + cell.half, cell, "m"));
  }

  function drag(swipe, pixels) {
    const size = cellSize()[swipe.axis];
    swipe.unspent += pixels;
    const cells = Math.trunc(swipe.unspent / size);
    swipe.unspent -= cells * size;
    if (cells) type(report(WHEEL[swipe.axis][cells > 0 ? 0 : 1], swipe.cell).repeat(Math.abs(cells)));
  }

  function glide(swipe, then) {
    gliding = requestAnimationFrame((now) => {
      const passed = Math.max(now - then, 0);
      const slower = swipe.speed * Math.exp(-passed / GLIDE_MS);
      drag(swipe, (swipe.speed - slower) * GLIDE_MS);
      swipe.speed = slower;
      gliding = null;
      if (Math.abs(slower) > LEAST_SPEED) glide(swipe, now);
    });
  }

  const area = terminal.element.parentElement;
  area.addEventListener("touchstart", (event) => {
    const [at, stopsAGlide] = [pointOf(event), gliding !== null];
    cancelAnimationFrame(gliding);
    gliding = null;
    // Two fingers zoom, and one then moves the enlarged page about.
    stroke = event.touches.length > 1 ? null : { at, cell: cellAt(at), stopsAGlide, unspent: 0, speed: 0 };
    if (stroke) stroke.time = event.timeStamp;
  });
  area.addEventListener("touchmove", (event) => {
    if (!stroke) return;
    const at = pointOf(event);
    const moved = { x: at.x - stroke.at.x, y: at.y - stroke.at.y };
    if (!stroke.axis && Math.hypot(moved.x, moved.y) < SLOP_PX) return;
    stroke.axis ??= Math.abs(moved.x) > Math.abs(moved.y) ? "x" : "y";
    stroke.speed = moved[stroke.axis] / Math.max(event.timeStamp - stroke.time, 8);
    Object.assign(stroke, { at, time: event.timeStamp });
    drag(stroke, moved[stroke.axis]);
  });
  area.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault(); // or the browser would click as well
    if (stroke && !stroke.axis && !stroke.stopsAGlide) tap(stroke.cell);
    else if (stroke?.axis && event.timeStamp - stroke.time < 100) glide(stroke, performance.now());
    stroke = null;
  });
  news.addEventListener("fields", ({ detail }) => (fields = detail));
  news.addEventListener("typing", ({ detail }) => {
    if (document.activeElement === terminal.textarea) showKeyboard(detail);
  });
}

// The text area keeps the focus, for a real keyboard. A phone reads `inputmode` only as the focus arrives.
function keyboardOf(textarea) {
  textarea.inputMode = "none";
  return (isWanted) => {
    if (isWanted || textarea.inputMode !== "none") textarea.blur();
    textarea.inputMode = isWanted ? "text" : "none";
    textarea.focus({ preventScroll: true });
  };
}
