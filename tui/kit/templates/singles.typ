// Each face or board on a page of its own size, for `--png`.
#import "basics.typ": *
#import "faces.typ": draw
#import "shapes.typ": shapes

#show: styled
#for each in kit.pages {
  let (width, height) = each.size.map(side => side * 1mm)
  let is-clear = "face" in each and each.face.style in ("token", "die")
  page(width: width, height: height, margin: 0mm, fill: if is-clear { none } else { white }, {
    if "face" in each { place(draw(each.face, width, height, id: each.id)) } else { shapes(each.shapes) }
  })
}
