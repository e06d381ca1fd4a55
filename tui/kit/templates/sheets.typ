// The pages that are cut up or written on.
#import "basics.typ": *
#import "faces.typ": face
#import "shapes.typ": shapes

#let cut = 0.12mm + ink

#let marks(xs, ys, gap: 1mm, length: 4.5mm) = {
  for x in xs {
    at(x, ys.first() - gap - length, line(angle: 90deg, length: length, stroke: cut))
    at(x, ys.last() + gap, line(angle: 90deg, length: length, stroke: cut))
  }
  for y in ys {
    at(xs.first() - gap - length, y, line(length: length, stroke: cut))
    at(xs.last() + gap, y, line(length: length, stroke: cut))
  }
}

#let cuts(sheet, is-back: false) = {
  let (width, height) = sheet.cell.map(side => side * 1mm)
  let rows = calc.ceil(sheet.faces.len() / sheet.columns)
  box(width: sheet.columns * width, height: rows * height, {
    for (index, id) in sheet.faces.enumerate().filter(pair => pair.last() != none) {
      at(calc.rem(index, sheet.columns) * width, calc.quo(index, sheet.columns) * height, face(id, width, height))
    }
    // Backs have no marks, which would show if the printer were slightly out.
    if not is-back {
      let xs = range(calc.min(sheet.columns, sheet.faces.len()) + 1).map(step => step * width)
      let ys = range(rows + 1).map(step => step * height)
      marks(xs, ys)
      // These outlast the first cuts, and a printer's bare margins.
      let arm = calc.min(1.5mm, width / 20)
      for x in xs {
        for y in ys {
          at(x - arm, y, line(length: 2 * arm, stroke: 0.1mm + hairline))
          at(x, y - arm, line(angle: 90deg, length: 2 * arm, stroke: 0.1mm + hairline))
        }
      }
    }
  })
}

#let tile(sheet) = {
  let (width, height) = sheet.size.map(side => side * 1mm)
  box(width: width, height: height, {
    place(box(width: width, height: height, clip: not sheet.is_whole, {
      at(..sheet.offset.map(each => -each * 1mm), box(width: 1mm, height: 1mm, shapes(sheet.shapes)))
    }))
    if not sheet.is_whole { marks((0mm, width), (0mm, height), length: 3mm) }
  })
}

#let scores(sheet, width, height) = {
  let has-titles = sheet.rows.any(row => row.title != "" and row.look != "heading")
  let has-abouts = sheet.rows.any(row => row.about != "" and row.look != "heading")
  let count = sheet.columns.len()
  let first = if has-abouts { calc.max(62mm, width - count * 30mm) } else if has-titles { 48mm } else { 12mm }
  let (each, tall) = ((width - first) / count, calc.min(13mm, (height - 42mm) / sheet.rows.len()))
  let label(row, room) = fitted(alignment: start + horizon, texts: (row.title, row.about), {
    set par(leading: 0.35em)
    if row.mark != none { text(fill: inked(paint(row.mark.color)), row.mark.text) + " " }
    text(weight: "bold", words(row.title))
    if row.about != "" { (if row.look == "heading" { h(1em) } else { linebreak() }) + text(size: 0.82em, fill: faint, words(row.about)) }
  }, room - 4mm, tall - 2mm, 11pt)
  let number = 0
  let cells = for row in sheet.rows {
    number = if row.look == "heading" or row.title != "" { 0 } else { number + 1 }
    if row.look == "heading" {
      (table.cell(colspan: count + 1, fill: tint(accent, 14%), label(row, width)),)
    } else {
      let line = (if number > 0 { text(fill: faint, str(number)) } else { label(row, first) }, ..(align(center, row.start),) * count)
      if row.look == "sum" { line.map(table.cell.with(fill: tint(accent, 10%))) } else { line }
    }
  }
  let head(title) = table.cell(fill: accent, align: top, inset: 2mm, line-in(title, each - 4mm, 9pt, fill: white, weight: "bold"))
  box(width: width, height: height, align(top + left, {
    block(below: 3mm, line-in(kit.title, width, 22pt, weight: "bold", fill: accent))
    block(below: 5mm, line-in(sheet.title, width, 13pt, fill: faint))
    table(
      columns: (first, ..(each,) * count), rows: (6.5mm, 10mm, tall), inset: (x: 2mm, y: 0mm), align: left + horizon,
      stroke: 0.2mm + hairline, fill: (x, y) => if x == 0 { cream },
      ..("", ..sheet.columns).map(head), text(fill: faint, size: 9pt)[Name], ..([],) * count, ..cells,
    )
  }))
}

#let sheet-page(sheet, is-first: false) = {
  let is-landscape = sheet.at("is_landscape", default: false)
  let (width, height) = kit.paper.map(side => side * 1mm)
  let label = context line-in(
    (kit.title, sheet.label, str(here().page())).join("  ·  "), 120mm, 7pt, fill: faint,
  )
  // Cards can reach the foot of the page, so the label goes up a long side.
  let foreground = if sheet.label == "" {
  } else if is-landscape {
    place(bottom + center, dy: -5mm, label)
  } else {
    place(left + horizon, dx: 5.2mm, rotate(-90deg, reflow: true, box(fill: white, outset: 0.4mm, label)))
  }
  page(margin: 0mm, flipped: is-landscape, footer: none, foreground: foreground, {
    if is-first { place[#metadata(none)<sheets>] }
    for block in sheet.at("blocks", default: ()) { place(top + center, dy: block.top * 1mm, cuts(block, is-back: sheet.is_back)) }
    if sheet.kind == "tile" { place(center + horizon, tile(sheet)) }
    if sheet.kind == "scores" { place(center + horizon, scores(sheet.sheet, width - 32mm, height - 32mm)) }
  })
}
