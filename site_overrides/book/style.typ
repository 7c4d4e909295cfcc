// The book's type, colours and spacing. A site's own `book/style.typ` can import this one and change some of it.
#let book = json("/data/book.json")
#let paper = book.page

#let size = paper.type_size * 1pt
#let leading = 0.3em

// The last of these come with Typst. They have Greek, Cyrillic and many signs.
#let further = ("Signs", ..book.fonts, "Libertinus Serif", "DejaVu Sans Mono", "New Computer Modern Math")
#let serif = ("Alegreya", "Alegreya Accents", ..further)
#let sans = ("Source Sans 3", "Source Sans 3 Accents", ..further)
#let mono = ("DejaVu Sans Mono", ..serif)

#let ink = if paper.ink_saving { black } else { rgb(book.colours.ink) }
#let faint = if paper.ink_saving { luma(70) } else { rgb(book.colours.faint) }
#let rule = if paper.ink_saving { luma(170) } else { rgb(book.colours.rule) }

// A game's accent, from its `#rrggbb`, and the tint behind its figures and boxes.
#let accent-of(code) = if paper.ink_saving { black } else { rgb(code) }
#let wash(accent) = if paper.ink_saving { none } else { color.mix((accent, 7%), (rgb("#fffcf5"), 93%), space: rgb) }
#let card = if paper.ink_saving { none } else { rgb("#fffdf8") }

// The space before and after a node, by its role, in sizes of the type. The larger is used.
#let spaces = (
  chapter: (0, 2),
  booklet-chapter: (0, 1.3),
  page: (2.6, 1.1),
  family: (2.2, 0.7),
  h2: (1.5, 0.4),
  h3: (1.2, 0.3),
  h4: (1, 0.25),
  name: (0.3, 0.45),
  continued: (0, 0.4),
  edge: (0, 0.5),
  foreword: (0.6, 1),
  prose: (0.7, 0.7),
  entry: (1.5, 1.5),
  block: (1.1, 0.6),
  feature: (0.5, 0.45),
  notes: (0.8, 0.6),
  box: (0.95, 0.95),
  secret: (0.95, 0.95),
  quote: (0.7, 0.7),
  code: (0.7, 0.7),
  table: (0.8, 0.9),
  picture: (0.9, 0.9),
  rule: (0.8, 0.8),
  figures: (0, 0),
  scores: (0, 0),
  flavour: (0.3, 0.5),
  list: (0.3, 0.4),
  point: (0.3, 0.3),
  result: (0.18, 0.18),
  long-result: (0.42, 0.42),
  members: (0.8, 1.2),
  steps: (0.35, 0.35),
  term: (0.5, 0.5),
  title: (0.4, 0.18),
  label: (0.8, 0.25),
  caption: (0.3, 0.3),
  text: (0.4, 0.4),
  line: (0.16, 0.16),
  reach: (0.05, 0.15),
  small: (0.3, 0.3),
  contents-chapter: (1.1, 0.25),
  listed: (0.12, 0.12),
  letter: (0.9, 0.15),
  indexed: (0, 0),
  run-in: (0.25, 0.25),
)

// The space inside a frame, by its role: at the top, right, bottom and left, in sizes of the type.
#let insets = (
  block: (0.7, 0.65, 0.6, 0.65),
  box: (0.65, 0.65, 0.65, 0.65),
  secret: (0.65, 0.65, 0.65, 0.65),
  quote: (0, 0, 0, 0.65),
  steps: (0, 0, 0, 0.65),
)
