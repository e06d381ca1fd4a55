// Each face, deck or board on a page of its own size, for `--png`.
#import "basics.typ": *
#import "faces.typ": draw
#import "shapes.typ": shapes

#show: styled
#for each in kit.pages {
  let (width, height) = each.size.map(side => side * 1mm)
  let is-clear = "face" in each and each.face.style in ("token", "die")
  page(width: width, height: height, margin: 0mm, fill: if is-clear { none } else { white }, {
    if "face" in each { place(draw(each.face, width, height, id: each.id)) }
    if "shapes" in each { shapes(each.shapes) }
    for (index, face) in each.at("deck", default: ()).enumerate() {
      let (across, down) = each.cell.map(side => side * 1mm)
      at(calc.rem(index, each.columns) * across, calc.quo(index, each.columns) * down, draw(face, across, down))
    }
  })
}
