// All of these are built into typst. DejaVu has the chess pieces and most other symbols.
#let fonts = ("Libertinus Serif", "DejaVu Sans Mono", "New Computer Modern Math", "New Computer Modern")
