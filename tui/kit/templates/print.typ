// The whole PDF: the rulebook, and then the pages to cut up.
#import "basics.typ": *
#import "rulebook.typ": masthead, rules
#import "sheets.typ": cuts, sheet-page

#show: styled
#set document(title: kit.title, description: kit.credit, date: none)
#set page(
  width: kit.paper.first() * 1mm, height: kit.paper.last() * 1mm, margin: (x: 17mm, top: 15mm, bottom: 17mm),
  footer: context text(size: 8pt, fill: faint, line-in(kit.title, 150mm, 8pt) + h(1fr) + str(here().page())),
)

#masthead
#for each in kit.beside_text { block(width: 100%, inset: (y: 6mm), spacing: 2mm, pad(x: -17mm, align(center, cuts(each)))) }
#columns(2, gutter: 8mm, rules)

#if kit.pages != () {
  set page(footer: none)
  pagebreak(to: if kit.with_backs { "odd" })
}
#for (number, sheet) in kit.pages.enumerate() { sheet-page(sheet, is-first: number == 0) }
