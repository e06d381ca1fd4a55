// What every page shares. A kit's text arrives as JSON strings, which typst never reads as markup.
#import "fonts.typ": fonts

#let kit = json(bytes(sys.inputs.kit))

#let ink = rgb("#22252b")
#let faint = rgb("#646a73")
#let hairline = rgb("#b4b8be")
#let accent = rgb("#27425f")
#let house = rgb("#a3480b")
#let cream = rgb("#faf6ec")

#let styled(body) = {
  set text(font: fonts, fill: ink, size: 10pt, hyphenate: false, overhang: false)
  set par(leading: 0.5em, spacing: 0.6em, linebreaks: "simple")
  body
}

#let paint(typed, otherwise: ink) = if typed == "" { otherwise } else { rgb(typed) }
#let lightness(color) = oklab(color).components().first()
#let is-pale(color) = lightness(color) > 72%
#let on(color) = if is-pale(color) { ink } else { white }
// Dark enough to read on white.
#let inked(color) = if lightness(color) > 93% { faint } else if is-pale(color) { color.darken(32%) } else { color }
#let tint(shade, amount) = color.mix((if lightness(shade) > 93% { hairline } else { shade }, amount), (white, 100% - amount), space: rgb)

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let centred(x, y, width, height, body) = at(
  x - width / 2, y - height / 2, box(width: width, height: height, align(center + horizon, body)),
)

#let right-to-left = regex("^\P{L}*[\p{Hebrew}\p{Arabic}]")
#let breaks-by-itself = regex("[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")
#let is-endless(word) = word.len() >= 24 and word.clusters().len() >= 24

// A word too long for any line gets soft hyphens, but none near its end.
#let broken(word) = if is-endless(word) and breaks-by-itself not in word {
  let letters = word.clusters()
  letters.slice(0, -3).chunks(3).map(array.join).join("\u{ad}") + letters.slice(-3).join()
} else { word }

// Running text.
#let words(typed) = {
  if calc.max(..typed.split(" ").map(str.len)) >= 24 {
    typed = typed.split("\n").map(line => line.split(" ").map(broken).join(" ")).join("\n")
  }
  if right-to-left in typed { text(dir: rtl, typed) } else { text(typed) }
}

// One line, as large as `size` if there is room.
#let line-in(typed, width, size, ..style) = context {
  let natural = measure(text(size: size, ..style, typed)).width
  let fitted = if natural > width { size * (width / natural) * 0.995 } else { size }
  box(width: calc.min(natural, width) + 0.1pt, text(size: fitted, ..style, typed))
}

// A symbol or a few letters, filling a box.
#let glyph(typed, width, height, ..style) = context {
  let edges = (top-edge: "bounds", bottom-edge: "bounds")
  let weight = if typed.contains(regex("[\p{L}\p{N}]")) { "bold" } else { "regular" }
  let drawn(size) = box(text(size: size, weight: weight, ..edges, ..style, typed))
  let natural = measure(drawn(100pt))
  // A letter with a tail is no smaller than the others.
  if typed.contains(regex("^[A-Z0-9]+$")) { natural.height = 66pt }
  // A dash or a dot stays small, and the pieces of one set keep their heights.
  let tall = calc.max(natural.height, 58pt)
  drawn(100pt * calc.min(width / calc.max(natural.width, 1pt), height / tall))
}

// The largest size up to `size` at which no word is wider than a line. It needs a context.
#let size-for-words(texts, width, size) = {
  let most = width / size / 1.1
  for word in (texts.join(" ") + "").split().dedup().filter(word => word.len() > most) {
    if is-endless(word) or breaks-by-itself in word { continue }
    let natural = measure(text(size: size, weight: "bold", word)).width
    if natural > width { size *= 0.99 * (width / natural) }
  }
  size
}

// The largest size up to `size` at which `body` fits. It needs a context.
#let size-to-fit(body, width, height, size, texts: ()) = {
  size = size-for-words(texts, width, size)
  let needed(size) = measure(block(width: width, text(size: size, body))).height
  let (fits, too-large) = (size, size)
  for _ in range(40) {
    let found = needed(fits)
    if found <= height { break }
    (fits, too-large) = (fits * calc.min(0.94, calc.sqrt(height / found)), fits)
  }
  // Near the limit, a little more is the difference between a warning and none.
  while fits < 7pt and too-large > fits * 1.02 {
    let middle = (fits + too-large) / 2
    if needed(middle) <= height { fits = middle } else { too-large = middle }
  }
  fits
}

// `typesetting.py` asks for these, and warns of each.
#let note-size(id, size) = if id != none and size < kit.smallest_type * 1pt {
  place([#metadata((face: id, points: size / 1pt))<cramped>])
}

// All of `body`, in a box, however small that makes it.
#let fitted(body, width, height, size, texts: (), id: none, alignment: center + horizon) = context {
  let size = size-to-fit(body, width, height, size, texts: texts)
  box(width: width, height: height, {
    note-size(id, size)
    align(alignment, block(width: width, text(size: size, body)))
  })
}

#let picture(drawn, width, height, shade: accent) = {
  let (columns, rows) = (drawn.rows.first().len(), drawn.rows.len())
  let side = calc.min(width / columns, height / rows)
  let edge = calc.min(0.2mm, side / 25) + tint(shade, 45%)
  box(width: side * columns, height: side * rows, for (y, row) in drawn.rows.enumerate() {
    for (x, mark) in row.enumerate() {
      let color = inked(paint(mark.color, otherwise: shade))
      let is-reached = mark.text == "•"
      let fill = if mark.text == "" { white } else { tint(color, if is-reached { 10% } else { 16% }) }
      at(x * side, y * side, rect(width: side, height: side, fill: fill, stroke: edge))
      let middle = ((x + 0.5) * side, (y + 0.5) * side, side, side)
      if is-reached {
        centred(..middle, circle(radius: side * 0.2, fill: color))
      } else if mark.text != "" {
        centred(..middle, glyph(mark.text, side * 0.8, side * 0.7, fill: color))
      }
    }
  })
}

// It fills the box if little is lost by that, and is otherwise shown whole.
#let artwork(art, width, height) = {
  let stretch = art.aspect / (width / height)
  let fills = art.is_opaque and stretch > 0.7 and stretch < 1.43
  let margin = if art.is_opaque { 0mm } else { calc.min(width, height) * 0.06 }
  box(inset: margin, image(art.file, width: width - 2 * margin, height: height - 2 * margin, fit: if fills { "cover" } else { "contain" }))
}

#let house-tag(label) = box(
  fill: tint(house, 13%), radius: 0.25em, inset: (x: 0.3em), outset: (y: 0.22em),
  text(size: 0.8em, fill: house, weight: "semibold", label),
)
