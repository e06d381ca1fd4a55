// Each letter on a page of its own, to find those that no font has.
#import "fonts.typ": fonts
#set page(width: 30pt, height: 30pt, margin: 5pt)
#set text(font: fonts)
#for letter in sys.inputs.letters.codepoints() { page(letter) }
