// Draws each kind of node. Pages are planned by measuring what this draws, so a change here moves their breaks too.
#import "/style.typ": *
#import "/text.typ": *

#let inset = insets.block.last() * size
#let text-height = (paper.height - paper.top - paper.bottom) * 1pt
#let hairline = 0.4pt + rule

// The leading and the type of a paragraph, by its role.
#let paragraphs = (
  text: (0.24em, text.with(size: 0.94 * size)),
  line: (leading, text.with(font: sans, size: 0.86 * size)),
  cell: (0.24em, text),
  reach: (leading, quiet.with(size: 0.8 * size)),
  small: (leading, quiet.with(size: 0.78 * size)),
  flavour: (0.24em, text.with(size: 0.94 * size, style: "italic", fill: faint)),
  foreword: (leading, text.with(size: 1.15 * size, style: "italic", fill: faint)),
  caption: (leading, text.with(size: 0.96 * size, weight: 700)),
)
#let dots = box(width: 1fr, inset: (x: 0.3em), line(length: 100%, stroke: (paint: faint, thickness: 0.5pt, dash: ("dot", 2.5pt), cap: "round")))

#let draw-text(node, accent) = {
  let body = set-runs(node.runs, accent)
  let role = node.role
  if role in paragraphs {
    let (leading, look) = paragraphs.at(role)
    return par(leading: leading, look(body))
  }
  let note = if node.at("note", default: ()) != () { set-runs(node.note, accent) }
  if role == "title" {
    par(text(weight: 700, body) + if note != none { " " + h(1fr) + box(quiet(size: 0.8 * size, note)) })
  } else if role == "rank" { par(text(font: sans, size: 0.86 * size, weight: 600, fill: accent, body)) }
  else if role == "label" { par(text(font: sans, size: 0.84 * size, weight: 600, tracking: 0.03em, fill: accent, body)) }
  else if role in ("listed", "indexed") {
    let words = text(size: if role == "listed" { size } else { 0.9 * size }, body + sym.space.nobreak + dots + sym.wj + note)
    v(0.13 * size) + par(hanging-indent: 1em, leading: 0.2em, words) + v(0.13 * size)
  } else if role == "code" {
    let lines = par(text(font: mono, size: 0.74 * size, body))
    block(width: 100%, inset: inset, fill: wash(faint), stroke: if paper.ink_saving { hairline }, lines)
  } else if role == "continued" { par(text(size: 1.1 * size, weight: 700, body) + quiet(size: 0.8 * size, " continued")) }
  else if role == "letter" { par(text(size: 1.25 * size, weight: 700, fill: accent, body)) }
  else if role == "run-in" { par(hanging-indent: 1em, if "continued" in node { h(1em) } + text(size: 0.88 * size, body)) }
  else if role == "contents-chapter" {
    par(text(size: 1.2 * size, weight: 700, fill: accent, body + " " + h(1fr) + note))
  } else { par(body) }
}

#let wide-word = regex("[\\p{Cased}\\d]{9,}")

// It is made smaller if one of its words would be wider than the line.
#let draw-title(node, accent, scale, ..rest) = {
  set par(leading: 0.12em)
  let sized(scale) = text.with(size: scale * size, weight: 700, ..rest)
  let title(scale) = {
    let words = sized(scale)(set-runs(node.runs, accent))
    if "level" in node { block(width: 100%, heading(level: node.level, words)) } else { par(words) }
  }
  let said = "" + for run in node.runs { if type(run) == str { run } else if "long" in run { " " } else { run.text } }
  if wide-word not in said { return title(scale) }
  layout(room => {
    let widest = calc.max(..said.matches(wide-word).map(it => measure(sized(scale)(it.text + ",")).width))
    title(scale * calc.min(1, room.width / widest))
  })
}

#let draw-heading(node, accent) = {
  let role = node.role
  let title = draw-title.with(node, accent)
  if role == "chapter" {
    v(if paper.height < 700 { 0.6 } else { 1.6 } * size)
    block(height: 1.3 * size, if "marker" in node { capitals(size: 0.9 * size, fill: accent, set-runs(node.marker, accent)) })
    title(if paper.height < 700 { 2.7 } else { 3.3 })
    v(0.6 * size)
    line(length: 100%, stroke: if paper.ink_saving { 0.6pt } else { 1.8pt } + accent)
  } else if role == "booklet-chapter" {
    title(2.3)
    v(0.35 * size)
    line(length: 100%, stroke: if paper.ink_saving { 0.6pt } else { 1.8pt } + accent)
  } else if role == "page" {
    title(if node.level <= 2 { 2 } else { 1.7 })
    v(0.35 * size)
    line(length: 100%, stroke: 0.6pt + accent)
  } else if role == "family" { title(1.8, fill: accent) }
  else if role == "h2" { title(1.32, fill: accent) }
  else if role == "h3" { title(1.1) }
  else { title(0.92, font: sans, weight: 600) }
}

// It is no paragraph, so that Typst lays out the many that are alike only once.
#let draw-figure(node, share, scale, accent) = {
  let value = text(size: node.scale * size * scale, weight: 600, set-runs(node.runs, accent))
  let small = set-runs(node.marker, accent) + if node.note != () { linebreak() + set-runs(node.note, accent) }
  // A value in smaller type has a line of the usual height, so that it shares its neighbours' baseline.
  if node.scale != 1 { value = text(top-edge: 0.74 * size * scale, bottom-edge: -0.22 * size * scale, value) }
  block(width: share * 100%, value + linebreak() + quiet(size: 0.7 * size, small))
}

#let draw-strip(node, accent) = {
  let is-main = node.role == "figures"
  let cells = for it in node.children { (draw-figure(it, it.width, if is-main { 1.25 } else { 0.98 }, accent),) }
  let fill = if is-main { wash(accent) }
  let stroke = if is-main { (y: hairline) } else { (bottom: hairline) }
  block(width: 100%, inset: (y: 0.32 * size), outset: (x: inset - 0.2pt), fill: fill, stroke: stroke, {
    set text(font: sans)
    set par(leading: 0.04em)
    set align(center)
    stack(dir: ltr, ..cells)
  })
}

#let draw-picture(node, accent) = layout(room => {
  let tallest = text-height * node.at("scale", default: if node.at("span", default: false) { 0.6 } else { 0.72 })
  let width = calc.min(room.width * node.at("share", default: 1), tallest * node.ratio, node.at("width", default: 1e4) * 1pt)
  set align(center)
  block(image(read(node.file, encoding: none), width: width, height: width / node.ratio, fit: "contain", alt: node.alt))
  if node.at("note", default: ()) != () {
    v(0.35 * size)
    par(quiet(size: 0.76 * size, set-runs(node.note, accent)))
  }
})

// This and the next are given `draw`, for what is inside them.
#let draw-table(node, accent, draw) = {
  let cells(row) = row.children.map(cell => {
    let side = (start: start, center: center, right: right).at(cell.at("align", default: "start"))
    let body = [] + draw(cell.children, accent)
    let body = if row.role == "head" { text(weight: 600, fill: accent, body) } else { body }
    table.cell(colspan: cell.columns, align: side, body)
  })
  let heads = node.head.len()
  text(font: sans, size: 0.88 * size * node.scale, table(
    columns: node.widths.map(it => it * 1fr),
    inset: (x: 0.45em, y: 0.34em),
    stroke: (_, y) => if y == heads { (top: 0.7pt + accent) } else if paper.ink_saving and y > heads { (top: hairline) },
    fill: (_, y) => if y >= heads and calc.odd(y - heads) { wash(accent) },
    ..if heads > 0 { (table.header(..node.head.map(cells).flatten()),) },
    ..node.children.map(cells).flatten(),
    table.hline(stroke: hairline),
  ))
}

// An entry's name, with the lines under it and the note in its corner.
#let draw-name(node, accent, draw) = {
  let lines = node.at("children", default: ())
  let left = draw-title(node, accent, 1.4) + if lines != () { v(0.12 * size) + draw(lines, accent) }
  if node.at("note", default: ()) == () { return left }
  let room = node.width * size
  let note = align(right, quiet(size: 0.76 * size, set-runs(node.note, accent)))
  stack(dir: ltr, block(width: 100% - room, left), block(width: room, note))
}

// What stands in an item's margins, at its left and at its right. Each is one line.
#let margins(role, marker, note, inset, accent) = {
  let words = set-runs(marker, accent)
  if role == "point" { return (place(dx: -inset.left, text(size: 0.94 * size, fill: accent, words)), none) }
  let words = align(center, text(font: sans, size: 0.78 * size, weight: 600, words))
  let range = block(width: inset.left - 0.45 * size, inset: (y: 0.09 * size), stroke: hairline, radius: 2pt, words)
  let chance = block(width: inset.right, quiet(size: 0.76 * size, set-runs(note, accent)))
  (if marker != () { place(dx: -inset.left, range) }, if note != () { place(top + right, dx: inset.right, dy: 0.12 * size, chance) })
}

// A frame is not measured. It must take the room of its body and its inset, and no more.
#let draw-frame(body, node, accent) = {
  let (top, right, bottom, left) = node.inset
  let inset = (top: top * 1pt, right: right * 1pt, bottom: bottom * 1pt, left: left * 1pt)
  let frame = block.with(width: 100%, inset: inset)
  let role = node.role
  if node.kind == "item" {
    let (before, after) = margins(role, node.marker, node.note, inset, accent)
    frame(before + body + after)
  } else if role == "block" {
    let edge = line(length: 100% + inset.left + inset.right + 0.4pt, stroke: if paper.ink_saving { 0.9pt } else { 2.2pt } + accent)
    frame(stroke: hairline, fill: card, place(dx: -inset.left - 0.2pt, dy: -inset.top, edge) + body)
  } else if role == "box" { frame(fill: wash(accent), stroke: if paper.ink_saving { hairline }, body) }
  else if role == "secret" { frame(stroke: (paint: accent, thickness: 0.7pt, dash: "dashed"), body) }
  else if role in ("quote", "steps") { frame(stroke: (left: 1pt + accent.lighten(55%)), body) }
  else { frame(body) }
}

#let divider = line(length: 100%, stroke: hairline)

// Nodes, one under another. An accent holds until the next.
#let draw(nodes, accent) = for node in nodes {
  if "gap" in node { v(node.remove("gap") * 1pt) }
  if "accent" in node { accent = accent-of(node.accent) }
  set text(dir: rtl) if "rtl" in node
  let kind = node.kind
  if kind == "text" { draw-text(node, accent) }
  else if "inset" in node { draw-frame(draw(node.remove("children"), accent), node, accent) }
  else if kind == "rule" { divider }
  else if kind == "strip" { draw-strip(node, accent) }
  else if node.role == "name" { draw-name(node, accent, draw) }
  else if kind == "heading" { draw-heading(node, accent) }
  else if kind == "table" { draw-table(node, accent, draw) }
  else { draw-picture(node, accent) }
}

#let book-accent = accent-of(book.colours.accent)
