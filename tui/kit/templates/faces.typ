// The sides of cards, tokens and dice. Lengths on a card are in `u`, which is a millimetre at poker size.
#import "basics.typ": *

#let unit(width, height) = calc.sqrt(width / 63.5mm * (height / 88.9mm)) * 1mm
#let points(size, u) = size * 1pt * (u / 1mm)
// Small cards keep their running text larger than their other parts.
#let body-size(u) = points(10.5, calc.max(u, 0.85mm))

#let prose(face, shade) = {
  set par(leading: 0.42em, spacing: 0.75em)
  for each in face.paragraphs {
    let lead = if each.lead != "" { text(weight: "bold", fill: shade, words(each.lead + ". ")) }
    par(lead + if each.aside { text(style: "italic", fill: ink.lighten(15%), words(each.text)) } else { words(each.text) })
  }
  if face.figures != () {
    par(face.figures.map(figure => {
      let pair = text(fill: faint, smallcaps(words(figure.label))) + " " + text(weight: "bold", words(figure.value))
      if figure.label.len() + figure.value.len() < 20 { box(pair) } else { pair }
    }).join(h(0.5em) + " "))
  }
}

#let texts-of(face) = face.paragraphs.map(each => each.text) + face.figures.map(each => each.value)

#let pictures(face, width, height, shade, u) = {
  let count = face.pictures.len()
  let each = (width - (count - 1) * 2 * u) / count
  stack(dir: ltr, spacing: 2 * u, ..face.pictures.map(drawn => {
    let caption = if drawn.caption != "" { 4 * u } else { 0mm }
    box(align(center, stack(
      spacing: 1.2 * u,
      picture(drawn, each, height - caption, shade: shade),
      ..if drawn.caption != "" { (line-in(drawn.caption, each, points(8, u), fill: faint),) },
    )))
  }))
}

// Where the pips of a playing card lie, from -1 to 1 across and down.
#let pip-places(count) = {
  let columns(..ys) = ys.pos().map(y => ((-1, y), (1, y))).sum()
  let middle(..ys) = ys.pos().map(y => (0, y))
  (
    middle(0), middle(-1, 1), middle(-1, 0, 1), columns(-1, 1), columns(-1, 1) + middle(0), columns(-1, 0, 1),
    columns(-1, 0, 1) + middle(-0.5), columns(-1, 0, 1) + middle(-0.5, 0.5),
    columns(-1, -1 / 3, 1 / 3, 1) + middle(0), columns(-1, -1 / 3, 1 / 3, 1) + middle(-2 / 3, 2 / 3),
  ).at(count - 1)
}

#let indexed(face, id, width, height) = {
  let u = unit(width, height)
  let shade = inked(paint(face.color))
  let index = stack(spacing: 1.4 * u, ..face.index.map(each => box(
    width: 8 * u, align(center, glyph(each, 7.6 * u, 5.2 * u, fill: shade)),
  )))
  place(top + left, dx: 2.6 * u, dy: 4.2 * u, index)
  place(bottom + right, dx: -2.6 * u, dy: -4.2 * u, rotate(180deg, index))

  let (across, down) = (width - 23 * u, height - 17 * u)
  let has-words = face.title != "" or face.paragraphs != () or face.figures.len() > 1
  let is-plain = not has-words and face.pictures == () and face.image == none
  let footer = (if not has-words { face.figures.map(each => each.label + " " + each.value) } else { () }) + (face.footer,)
  footer = footer.filter(each => each != "")
  if footer != () {
    centred(width / 2, height - 5.4 * u, across, 4 * u, line-in(footer.join(" · "), across, points(8.5, u), fill: faint))
  }
  if is-plain and face.pips > 0 {
    let side = calc.min(11.5 * u, down / 5.4)
    for (x, y) in pip-places(face.pips) {
      let pip = glyph(face.symbol, side * 1.05, side, fill: shade)
      let (dx, dy) = (x * (across - side - 5 * u) / 2, y * (down - side - 6 * u) / 2)
      centred(width / 2 + dx, height / 2 + dy, 2 * side, 2 * side, if y > 0 { rotate(180deg, pip) } else { pip })
    }
    return
  }
  centred(width / 2, height / 2, across, down, rect(
    width: across, height: down, radius: 2 * u, fill: tint(shade, 5%), stroke: 0.3 * u + shade,
  ))
  let letters = face.index.filter(each => each != face.symbol).join(" ") + ""
  let (inner, room) = (across - 5 * u, down - 7 * u)
  if is-plain {
    let parts = ()
    if letters != "" { parts.push(glyph(letters, inner * 0.8, room * 0.3, fill: shade)) }
    if face.symbol != "" { parts.push(glyph(face.symbol, inner * 0.8, room * if letters == "" { 0.42 } else { 0.24 }, fill: shade)) }
    if face.subtitle != "" { parts.push(line-in(upper(face.subtitle), inner, points(9, u), fill: shade, tracking: 0.12em)) }
    centred(width / 2, height / 2, inner, room, stack(spacing: room * 0.07, ..parts))
    return
  }
  let body = {
    if face.title != "" {
      context par(text(size: size-for-words((face.title,), inner, 1.5 * text.size), weight: "bold", fill: shade, words(face.title)))
    }
    if has-words { prose(face, shade) }
  }
  let texts = texts-of(face)
  context {
    let least = if face.pictures != () or face.image != none { room * 0.4 } else { room * 0.16 }
    let size = size-to-fit(body, inner, room - least - 4 * u, body-size(u), texts: texts)
    let needed = measure(block(width: inner, text(size: size, body))).height
    let spare = room - needed - 4 * u
    let emblem = if face.symbol != "" { face.symbol } else { letters }
    let art = if face.image != none {
      let tall = if face.pictures == () { spare } else { spare * 0.55 }
      (artwork(face.image, inner, calc.min(tall, inner / face.image.aspect * 1.4)),)
    } else if face.pictures == () or spare > 30 * u {
      (glyph(emblem, inner * 0.8, calc.min(spare * if face.pictures == () { 0.8 } else { 0.45 }, 22 * u), fill: shade),)
    }
    let shown = if face.pictures != () { (pictures(face, inner, if art == none { spare } else { spare * 0.45 - 4 * u }, shade, u),) }
    note-size(id, size)
    centred(width / 2, height / 2, inner, room, stack(
      spacing: 4 * u, ..art, ..if has-words { (block(width: inner, text(size: size, body)),) }, ..shown,
    ))
  }
}

#let badge(figure, id, shade, u) = box(width: 11 * u, height: 11 * u, {
  place(circle(radius: 5.5 * u, fill: white, stroke: 0.45 * u + shade))
  let has-two-lines = " " in figure.label and figure.label.len() > 8
  centred(5.5 * u, if has-two-lines { 3.6 * u } else { 4.5 * u }, 11 * u, 6 * u, if figure.value.clusters().len() <= 4 {
    glyph(figure.value, 8 * u, 3.9 * u, fill: ink)
  } else {
    let body = { set par(leading: 0.2em); strong(words(figure.value)) }
    fitted(body, 9.4 * u, 4.6 * u, points(9, u), texts: (figure.value,), id: id)
  })
  centred(5.5 * u, 8.1 * u, 11 * u, 4 * u, if has-two-lines {
    fitted({ set par(leading: 0.2em); words(figure.label) }, 7.4 * u, 3.4 * u, points(6, u), texts: (figure.label,))
  } else {
    line-in(figure.label, 7.4 * u, points(6, u))
  })
})

// Stands where a card has neither an image nor a symbol.
#let monogram(face, width, height, shade, u) = {
  let radius = calc.min(height * 0.36, 14 * u)
  let letters = face.title.trim(regex("(The|An?) "), at: start, repeat: false).matches(regex("[\p{L}\p{N}]\p{M}*"))
  box(width: 2 * radius, height: 2 * radius, {
    place(circle(radius: radius, fill: white, stroke: 0.35 * u + tint(shade, 60%)))
    at(u, u, circle(radius: radius - u, stroke: 0.15 * u + tint(shade, 60%)))
    if letters != () {
      centred(radius, radius, 2 * radius, 2 * radius, glyph(upper(letters.first().text), radius * 1.1, radius * 0.85, fill: shade))
    }
  })
}

#let titled(face, id, width, height) = {
  let u = unit(width, height)
  let (color, edge) = (paint(face.color), 3 * u)
  let shade = inked(color)
  let (across, down) = (width - 2 * edge, height - 2 * edge)
  let corner(number) = face.corners.at(number, default: none)
  let (head, foot) = (13.4 * u, if corner(2) != none or corner(3) != none { 13 * u } else { 5 * u })
  let band = if face.subtitle != "" { 5.6 * u } else { 0mm }

  at(edge, edge, rect(width: across, height: head, fill: color, radius: (top: 2.2 * u)))
  let (before, after) = (0, 1).map(number => if corner(number) != none { 13.4 * u } else { 2.5 * u })
  let heading = {
    set par(leading: 0.3em)
    text(weight: "bold", fill: on(color), words(face.title))
  }
  // A short title is centred on the card, whichever corners are in use.
  if face.title.clusters().len() <= 11 { (before, after) = (calc.max(before, after),) * 2 }
  at(edge + before, edge + 1.5 * u, fitted(
    heading, across - before - after, head - 3 * u, points(14.5, u), texts: (face.title,), id: id,
  ))

  let (inner, room) = (across - 6 * u, down - head - foot - band)
  let body = prose(face, shade)
  let has-words = face.paragraphs != () or face.figures != ()
  let length = texts-of(face).map(str.len).sum(default: 0)
  context {
    let padding = if has-words { 4.5 * u } else { 0mm }
    let (texts, size) = (texts-of(face), body-size(u) * if length < 60 { 1.2 } else { 1 })
    let needs-art = face.pictures != () or face.image != none
    // The text gives way a little to the art, and then the art gives way to the text.
    let fit(art) = size-to-fit(body, inner, room - art - padding, size, texts: texts)
    let fitted-size = fit(room * if needs-art { 0.45 } else { 0.26 })
    if fitted-size < size * 0.8 { fitted-size = calc.min(size * 0.85, fit(if needs-art { room * 0.25 } else { 0mm })) }
    let needed = measure(block(width: inner, text(size: fitted-size, body))).height + padding
    let art = if has-words { calc.min(room - needed, room * 0.56) } else { room }
    if art < 11 * u and not needs-art { art = 0mm }

    if art > 0mm {
      let ground = if has-words or band > 0mm { art } else { art + foot }
      at(edge, edge + head, rect(width: across, height: ground, fill: tint(color, 11%), radius: (bottom: if ground > art { 2.2 * u } else { 0mm })))
      let share = if face.image != none and face.pictures != () { 0.5 } else { 1 }
      if face.image != none { at(edge, edge + head, artwork(face.image, across * share, art)) }
      centred(edge + across * (1 - share / 2), edge + head + art / 2, across * share, art, {
        if face.pictures != () {
          pictures(face, across * share - 6 * u, art - 4 * u, shade, u)
        } else if face.image != none {
        } else if face.symbol != "" {
          glyph(face.symbol, across * 0.6, calc.min(art * 0.62, 26 * u), fill: shade)
        } else {
          monogram(face, across, art, shade, u)
        }
      })
    }
    let is-symbol-hidden = face.symbol != "" and (needs-art or art == 0mm)
    let footer = if is-symbol-hidden and band == 0mm { face.symbol + " " + face.footer } else { face.footer }
    let beside = if foot > 5 * u { 26 * u } else { 6 * u }
    if band > 0mm {
      at(edge, edge + head + art, box(width: across, height: band, fill: tint(color, 28%), align(center + horizon, {
        let label = if is-symbol-hidden { face.symbol + " " + face.subtitle } else { face.subtitle }
        fitted(text(weight: "semibold", words(label)), inner, band - 1.2 * u, points(9, u), id: id)
      })))
    }
    centred(width / 2, height - edge - 2.8 * u, across, 4 * u, line-in(footer, across - beside, points(6.5, u), fill: faint))
    note-size(id, fitted-size)
    at(edge + 3 * u, edge + head + art + band + u, box(width: inner, height: room - art - u, align(
      horizon + if length > 170 { start } else { center }, block(width: inner, text(size: fitted-size, body)),
    )))
  }

  at(edge, edge, rect(width: across, height: down, radius: 2.2 * u, stroke: 0.45 * u + shade))
  for (number, figure) in face.corners.enumerate().filter(pair => pair.last() != none) {
    let x = if calc.even(number) { edge + 1.2 * u } else { width - edge - 12.2 * u }
    at(x, if number < 2 { edge + 1.2 * u } else { height - edge - 12.2 * u }, badge(figure, id, shade, u))
  }
}

#let reference(face, id, width, height) = {
  let u = unit(width, height)
  let (edge, head) = (3 * u, 7.5 * u)
  let (across, down) = (width - 2 * edge, height - 2 * edge)
  at(edge, edge, rect(width: across, height: down, radius: 2.2 * u, fill: cream, stroke: 0.45 * u + accent))
  at(edge, edge, box(width: across, height: head, fill: accent, radius: (top: 2.2 * u), align(
    center + horizon, fitted(text(weight: "bold", fill: white, words(face.title)), across - 5 * u, head - 2 * u, points(11, u)),
  )))
  let body = {
    set par(leading: 0.38em)
    set block(spacing: 0.7em)
    for note in face.notes {
      if note.heading != "" {
        block(above: 1em, below: 0.55em, width: 100%, stroke: (bottom: 0.15 * u + accent), inset: (bottom: 0.3em), {
          text(size: 0.85em, weight: "bold", fill: accent, tracking: 0.08em, words(upper(note.heading)))
        })
      }
      let shade = inked(paint(if note.mark == none { "" } else { note.mark.color }))
      let told = {
        if note.mark != none and note.picture == none { text(fill: shade, note.mark.text) + " " }
        if note.title != "" { text(weight: "bold", fill: shade, words(note.title)) + h(0.2em) + " " }
        if note.is_house_rule { house-tag("house rule") + " " }
        words(note.text)
      }
      if note.picture == none { block(told) } else {
        context grid(columns: 2, gutter: 0.6em, align: horizon, picture(note.picture, 3.5 * text.size, 3.5 * text.size), told)
      }
    }
  }
  at(edge + 2.5 * u, edge + head + 2.5 * u, fitted(
    body, across - 5 * u, down - head - 7 * u, body-size(u) * 0.9, texts: face.notes.map(note => note.text), id: id, alignment: top + start,
  ))
  centred(width / 2, height - edge - 2.2 * u, across, 4 * u, line-in(face.footer, across - 5 * u, points(6, u), fill: faint))
}

// It looks the same either way up, so that a card's direction gives nothing away.
#let back(face, id, width, height) = {
  let u = unit(width, height)
  let edge = 4 * u
  let (across, down) = (width - 2 * edge, height - 2 * edge)
  at(edge, edge, rect(width: across, height: down, radius: 2 * u, fill: accent))
  let (inner, tall) = (across - 4 * u, down - 4 * u)
  let (columns, rows) = (calc.round(inner / (5 * u)), 2 * calc.round(tall / (7 * u))).map(int)
  let (dx, dy) = (inner / columns, tall / rows)
  let zigzags = for row in range(rows) {
    for step in range(2 * columns + 1) {
      let point = (step * dx / 2, (row + calc.rem(step + row, 2)) * dy)
      (if step == 0 { curve.move(point) } else { curve.line(point) },)
    }
  }
  at(edge + 2 * u, edge + 2 * u, curve(stroke: 0.2 * u + tint(accent, 62%), ..zigzags))
  at(edge + 2 * u, edge + 2 * u, rect(width: inner, height: tall, stroke: 0.35 * u + cream))
  let (wide, high) = (inner - 8 * u, 28 * u)
  centred(width / 2, height / 2, wide, high, rect(width: wide, height: high, radius: 2 * u, fill: cream, stroke: 0.8 * u + accent))
  let name = fitted(
    { set par(leading: 0.3em); text(weight: "bold", fill: accent, words(face.title)) },
    wide - 6 * u, 9 * u, points(14, u), texts: (face.title,),
  )
  centred(width / 2, height / 2 - 6.6 * u, wide, 10 * u, name)
  centred(width / 2, height / 2, wide, u, line(length: wide * 0.5, stroke: 0.25 * u + accent))
  centred(width / 2, height / 2 + 6.6 * u, wide, 10 * u, rotate(180deg, name))
}

// What a token or a die shows, inside a square of this side.
#let emblem(face, id, side, color) = {
  let label = (face.title, ..face.figures.map(each => each.value)).filter(each => each != "").join(" · ") + ""
  let caption(height) = fitted(
    { set par(leading: 0.25em); text(fill: color, weight: "semibold", words(label)) },
    side, height, calc.min(side * 0.3, 11pt), texts: (label,), id: id,
  )
  if face.symbol == "" { return if label != "" { caption(side * 0.8) } }
  if label == "" { return glyph(face.symbol, side * 0.92, side * 0.8, fill: color) }
  stack(spacing: side * 0.05, glyph(face.symbol, side * 0.8, side * 0.55, fill: color), caption(side * 0.3))
}

#let token(face, id, width, height) = {
  let color = paint(face.color, otherwise: cream)
  let (middle, radius) = (width / 2, width * 0.47)
  let disc(radius, ..style) = at(middle - radius, middle - radius, circle(radius: radius, ..style))
  disc(radius, fill: color, stroke: width / 90 + ink)
  disc(radius * 0.87, stroke: width / 110 + std.color.mix((color, 60%), (on(color), 40%)))
  if face.image != none {
    centred(middle, middle, width, width, box(radius: 50%, clip: true, image(face.image.file, width: radius * 1.7, height: radius * 1.7)))
  } else if face.symbol not in ("●", "○", "◯", "⬤") or face.figures != () {
    centred(middle, middle, width, width, emblem(face, id, radius * 1.3, on(color)))
  }
}

#let die(face, id, width, height) = {
  let shade = inked(paint(face.color))
  place(rect(width: width, height: width, radius: width / 6, fill: white, stroke: width / 40 + ink))
  if face.image != none {
    at(width * 0.1, width * 0.1, artwork(face.image, width * 0.8, width * 0.8))
  } else if face.pips > 0 {
    for spot in ("4", "26", "246", "0268", "02468", "023568").at(face.pips - 1).clusters().map(int) {
      let (x, y) = (calc.rem(spot, 3), calc.quo(spot, 3)).map(step => width * (0.26 + 0.24 * step))
      centred(x, y, width / 4, width / 4, circle(radius: width * 0.085, fill: shade))
    }
  } else {
    centred(width / 2, width / 2, width, width, emblem(face, id, width * 0.82, shade))
  }
}

#let styles = (indexed: indexed, titled: titled, reference: reference, back: back, token: token, die: die)
#let draw(face, width, height, id: none) = box(
  width: width, height: height, align(top + start, styles.at(face.style)(face, id, width, height)),
)
#let face(id, width, height) = draw(kit.faces.at(id), width, height, id: id)
