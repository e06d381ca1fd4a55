// The rulebook, or with `--changed` the page that says what is different.
#import "basics.typ": *
#import "faces.typ": face
#import "shapes.typ": shapes

#let entry(rule) = {
  let shade = if rule.mark == none { ink } else { inked(paint(rule.mark.color)) }
  let is-one-line = rule.about == "" and rule.lines.len() == 1
  let told = {
    block(sticky: rule.lines.len() > 1, below: 0.5em, {
      if rule.mark != none { text(fill: shade, rule.mark.text) + " " }
      text(weight: "bold", fill: shade, words(rule.title))
      if rule.changed_by != () { " " + text(size: 0.85em, fill: house, style: "italic", words("House rule: " + rule.changed_by.join(", "))) }
      if rule.about != "" { h(0.4em) + " " + words(rule.about) }
      if is-one-line { h(0.4em) + " " + text(size: 0.92em, words(rule.lines.first().last())) }
    })
    set text(size: 0.88em, fill: if rule.about == "" { ink } else { faint })
    for (depth, line) in if is-one-line { () } else { rule.lines } {
      block(spacing: 0.45em, inset: (left: calc.min(0.8 + 0.5 * depth, 9) * 1em), par(hanging-indent: 1em, leading: 0.4em, words(line)))
    }
  }
  let length = rule.about.len() + rule.lines.map(line => line.last().len() + 40).sum(default: 0)
  if rule.picture != none { told = grid(columns: 2, gutter: 3mm, align: horizon, picture(rule.picture, 19mm, 19mm), told) }
  let marked = if rule.changed_by != () { (stroke: (left: 0.7mm + house), outset: (left: 2mm, y: 0.8mm), fill: tint(house, 6%)) }
  block(width: 100%, above: 0.95em, breakable: length > 400, ..marked, told)
}

#let page-range(first, line) = (line.first, line.last).dedup().map(page => str(first + page)).join("–")

#let contents = context {
  let first = query(<sheets>).map(found => found.location().page()).sum(default: 0)
  table(
    columns: (auto, 1fr, auto), stroke: (x, y) => (bottom: 0.1mm + hairline), inset: (x: 1mm, y: 1.3mm), align: (right, left, right),
    ..kit.contents.map(line => (strong(str(line.count)), words(line.title), text(fill: faint, "p. " + page-range(first, line)))).flatten(),
    ..kit.dice.map(die => (strong(str(die.copies)), words(die.title), text(fill: faint)[your own])).flatten(),
  )
  text(size: 8.8pt, fill: faint, {
    [Print at actual size]
    if kit.with_backs [, on both sides, turning on the long edge]
    [. Cut along the marks.]
  })
}

#let die-table(die) = {
  block(sticky: true, above: 0.95em, {
    strong(words(die.title + if die.copies > 1 { " × " + str(die.copies) })) + h(0.4em) + " "
    die.advice
  })
  layout(room => {
    let side = calc.min(12.5mm, room.width / 6 - 1.5mm)
    grid(columns: 6, column-gutter: 1.5mm, row-gutter: 2.5mm, align: center, ..die.faces.map(((id, roll)) => {
      box(stack(spacing: 1.2mm, face(id, side, side), ..if roll != "" { (text(size: 9pt, roll),) }))
    }))
  })
}

#let set-up(board) = layout(room => {
  let (width, height) = board.size.map(side => side * 1mm)
  let factor = calc.min(room.width / width, 95mm / height) * 100%
  block(breakable: false, width: 100%, align(center, {
    scale(factor, reflow: true, box(width: width, height: height, shapes(board.shapes)))
    if kit.set_ups.len() > 1 { block(above: 2mm, text(size: 8.8pt, fill: faint, words(board.title))) }
  }))
})

#let masthead = {
  let (size, pad) = if kit.is_changes { (20pt, 5mm) } else { (32pt, 9mm) }
  block(width: 100%, fill: accent, radius: 2mm, inset: pad, below: 5mm, {
    set text(fill: white)
    let players = "for " + str(kit.players) + if kit.players == 1 { " player" } else { " players" }
    text(size: 8.5pt, tracking: 0.12em, upper(if kit.is_changes { "Changes, " } else { "Rules, " } + players))
    block(above: pad / 2, layout(room => context {
      set par(leading: 0.3em)
      text(size: size-to-fit(strong(words(kit.title)), room.width, 2.4 * size, size, texts: (kit.title,)), weight: "bold", words(kit.title))
    }))
    if kit.credit != "" { block(above: pad / 2, text(size: 11pt, style: "italic", words(kit.credit))) }
  })
  if kit.about != "" and not kit.is_changes { block(below: 6mm, text(size: 12.5pt, words(kit.about))) }
}

#let rules = {
  show heading.where(level: 2): it => block(above: 1.4em, below: 0.6em, sticky: true, text(
    size: 8.5pt, fill: accent, tracking: 0.08em, upper(it.body),
  ))
  show heading.where(level: 1): it => block(
    width: 100%, above: 1.5em, below: 0.8em, sticky: true, stroke: (bottom: 0.3mm + accent), inset: (bottom: 1.4mm),
    text(size: 12.5pt, fill: accent, weight: "bold", it.body),
  )
  if kit.house_rules != () {
    heading[House rules]
    for rule in kit.house_rules { block(width: 100%, fill: tint(house, 9%), inset: 2.5mm, radius: 1mm, above: 0.9em, entry(rule)) }
  }
  if not kit.is_changes and (kit.contents != () or kit.dice != ()) { heading[In this kit] + contents }
  if kit.taken_out != () {
    heading[Take out]
    par(kit.taken_out.map(((title, copies)) => words(title + if copies > 1 { " × " + str(copies) })).join(", "))
  }
  if kit.dice != () { heading[Dice] + kit.dice.map(die-table).join() }
  if kit.set_ups != () { heading[At the start] + kit.set_ups.map(set-up).join() }
  let section(level, each) = heading(level: level, words(each.title)) + each.entries.map(entry).join()
  kit.sections.filter(each => not each.is_detail).map(section.with(1)).join()
  let details = kit.sections.filter(each => each.is_detail)
  if details != () { heading[In detail] + text(size: 9pt, details.map(section.with(2)).join()) }
}
