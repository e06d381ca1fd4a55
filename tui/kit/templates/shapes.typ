// A board, from the shapes that `board_shapes.py` makes.
#import "basics.typ": *
#import "faces.typ": draw

#let shapes(drawn) = for shape in drawn {
  let points = shape.points.map(point => point.map(each => each * 1mm))
  let (width, height) = shape.at("size", default: (0, 0)).map(each => each * 1mm)
  let weight = shape.at("weight", default: 0)
  let fill = paint(shape.at("fill", default: ""), otherwise: none)
  let stroke = if "stroke" in shape { (paint: rgb(shape.stroke), thickness: weight * 1mm, join: "round", cap: "round") }
  let (x, y) = points.first()
  let here = at.with(x - width / 2, y - height / 2)
  if shape.kind == "polygon" {
    at(0mm, 0mm, polygon(fill: fill, stroke: stroke, ..points))
  } else if shape.kind == "line" {
    at(0mm, 0mm, curve(stroke: stroke, curve.move((x, y)), ..points.slice(1).map(curve.line)))
  } else if shape.kind == "curve" {
    at(0mm, 0mm, curve(stroke: stroke, curve.move((x, y)), curve.quad(..points.slice(1))))
  } else if shape.kind == "box" {
    here(rect(width: width, height: height, radius: 2.5mm, fill: fill, stroke: stroke))
  } else if shape.kind == "disc" {
    here(circle(radius: width / 2, fill: fill, stroke: stroke))
  } else if shape.kind == "token" {
    here(draw(shape.face, width, height))
  } else {
    let label = shape.at("text", default: "")
    let body = { set par(leading: 0.3em); text(fill: fill, weight: "semibold", words(label)) }
    here(fitted(body, width, height, weight * 1pt, texts: (label,)))
  }
}
