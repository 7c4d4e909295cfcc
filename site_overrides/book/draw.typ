// Draws each kind of node. `plan.typ` measures what this draws, so a change here moves the page breaks too.
#import "/style.typ": *
#import "/text.typ": *

#let inset = 0.65 * size
#let text-height = (paper.height - paper.top - paper.bottom) * 1pt
#let hairline = 0.4pt + rule

#let headings = ("chapter", "booklet-chapter", "page", "family", "name", "h2", "h3", "h4")
#let leading-in = headings + ("title", "label", "caption")

// The space between two nodes, by their roles. What follows a heading stays close to it.
#let gap(above, below) = {
  let (after, before) = (spaces.at(above, default: (0.3, 0.3)).last(), spaces.at(below, default: (0.3, 0.3)).first())
  size * if above in leading-in and below not in leading-in { after } else { calc.max(after, before) }
}

// Each cell is a width and what it holds. A grid would lay out every cell twice.
#let side-by-side(..cells) = stack(dir: ltr, ..cells.pos().map(((width, body)) => block(width: width, breakable: false, body)))

// A short note at the right, with a little more room than its letters need.
#let with-note(body, note, runs, letter) = {
  let room = calc.min(runs.map(it => it.at("text", default: "").clusters().len() + if "icon" in it { 3 } else { 0 }).sum() * letter + 0.7 * size, 9 * size)
  side-by-side((100% - room, body), (room, align(right, note)))
}

#let draw-text(node, accent) = {
  let body = set-runs(node.runs, accent)
  let role = node.role
  let note = if node.at("note", default: ()) != () { set-runs(node.note, accent) }
  if role == "prose" { par(body) }
  else if role == "text" { par(leading: 0.24em, text(size: 0.94 * size, body)) }
  else if role == "line" { par(text(font: sans, size: 0.86 * size, body)) }
  else if role == "cell" { par(leading: 0.24em, body) }
  else if role == "reach" { par(quiet(size: 0.8 * size, body)) }
  else if role == "small" { par(quiet(size: 0.78 * size, body)) }
  else if role == "flavour" { par(leading: 0.24em, text(size: 0.94 * size, style: "italic", fill: faint, body)) }
  else if role == "foreword" { par(text(size: 1.15 * size, style: "italic", fill: faint, body)) }
  else if role == "rank" { par(text(font: sans, size: 0.86 * size, weight: 600, fill: accent, body)) }
  else if role == "label" { par(text(font: sans, size: 0.84 * size, weight: 600, tracking: 0.03em, fill: accent, body)) }
  else if role == "caption" { par(text(size: 0.96 * size, weight: 700, body)) }
  else if role == "title" {
    par(text(weight: 700, body) + if note != none { [ ] + h(1fr) + box(quiet(size: 0.8 * size, note)) })
  } else if role == "code" {
    let lines = par(text(font: mono, size: 0.74 * size, body))
    block(width: 100%, inset: inset, fill: wash(faint), stroke: if paper.ink_saving { hairline }, lines)
  } else if role == "letter" { par(text(size: 1.25 * size, weight: 700, fill: accent, body)) }
  else if role == "run-in" { par(hanging-indent: 1em, text(size: 0.88 * size, body)) }
  else if role == "contents-chapter" {
    par(text(size: 1.2 * size, weight: 700, fill: accent, body + [ ] + h(1fr) + note))
  } else if role in ("listed", "indexed") {
    let dots = box(width: 1fr, inset: (x: 0.3em), line(length: 100%, stroke: (paint: faint, thickness: 0.5pt, dash: ("dot", 2.5pt), cap: "round")))
    let words = text(size: if role == "listed" { size } else { 0.9 * size }, body + [ ] + dots + note)
    block(inset: (y: 0.13em), par(hanging-indent: 1em, leading: 0.2em, words))
  } else { par(body) }
}

#let titled(node, body) = {
  let is-bookmark = "level" in node and "continued" not in node
  if is-bookmark { heading(level: node.level, body) } else { body }
}

#let draw-heading(node, accent) = {
  let role = node.role
  let title(scale, ..rest) = block(titled(node, {
    set par(leading: 0.12em)
    text(size: scale * size, weight: 700, ..rest, set-runs(node.runs, accent))
  }))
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
  else if role == "name" { title(1.4) }
  else if role == "h2" { title(1.32, fill: accent) }
  else if role == "h3" { title(1.1) }
  else { title(0.92, font: sans, weight: 600) }
}

#let draw-strip(node, accent) = {
  let is-main = node.role == "figures"
  let cell(figure) = {
    let value = text(size: figure.scale * size * if is-main { 1.25 } else { 0.98 }, weight: 600, set-runs(figure.runs, accent))
    let small = set-runs(figure.marker, accent) + if figure.note != () { linebreak() + set-runs(figure.note, accent) }
    if figure.scale < 1 { v((1 - figure.scale) * 0.9 * size) }
    par(value + linebreak() + quiet(size: 0.7 * size, small))
  }
  let total = node.children.map(it => it.width).sum()
  let cells = side-by-side(..node.children.map(it => (it.width / total * 100%, cell(it))))
  let fill = if is-main { wash(accent) }
  let stroke = if is-main { (y: hairline) } else { (bottom: hairline) }
  block(width: 100%, inset: (y: 0.32 * size), outset: (x: inset - 0.2pt), fill: fill, stroke: stroke, {
    set text(font: sans)
    set par(leading: 0.04em)
    set align(center)
    cells
  })
}

#let draw-picture(node, accent) = layout(room => {
  let tallest = text-height * node.at("scale", default: if node.at("span", default: false) { 0.6 } else { 0.72 })
  let width = calc.min(room.width, tallest * node.ratio, node.at("width", default: 1e4) * 1pt)
  set align(center)
  block(image(read(node.file, encoding: none), width: width, height: width / node.ratio, fit: "contain", alt: node.alt))
  if node.at("note", default: ()) != () {
    v(0.35 * size)
    par(quiet(size: 0.76 * size, set-runs(node.note, accent)))
  }
})

#let draw(node, accent) = {
  let accent = if "accent" in node { accent-of(node.accent) } else { accent }
  let kind = node.kind
  if kind == "text" { return draw-text(node, accent) }
  if kind == "heading" { return draw-heading(node, accent) }
  if kind == "strip" { return draw-strip(node, accent) }
  if kind == "picture" { return draw-picture(node, accent) }
  if kind == "rule" { return line(length: 100%, stroke: hairline) }
  let continued = "continued" in node

  let flow(nodes) = for (at, child) in nodes.enumerate() {
    if at > 0 {
      let above = nodes.at(at - 1)
      let (was-strip, is-strip) = (above.kind == "strip", child.kind == "strip")
      v(if was-strip == is-strip { gap(above.role, child.role) } else { 0.5 * size })
      if child.role == "feature" and not was-strip {
        line(length: 100%, stroke: hairline)
        v(0.5 * size)
      }
    }
    draw(child, accent)
  }

  if kind == "table" {
    let cells(row) = row.children.map(cell => {
      let side = (start: start, center: center, right: right).at(cell.at("align", default: "start"))
      let body = flow(cell.children)
      let body = if row.role == "head" { text(weight: 600, fill: accent, body) } else { body }
      table.cell(colspan: cell.columns, align: side, body)
    })
    let heads = node.head.len()
    return text(font: sans, size: 0.88 * size * node.scale, table(
      columns: node.widths.map(it => it * 1fr),
      inset: (x: 0.45em, y: 0.34em),
      stroke: (_, y) => if y == heads { (top: 0.7pt + accent) } else if paper.ink_saving and y > heads { (top: hairline) },
      fill: (_, y) => if y >= heads and calc.odd(y - heads) { wash(accent) },
      ..if heads > 0 { (table.header(..node.head.map(cells).flatten()),) },
      ..node.children.map(cells).flatten(),
      table.hline(stroke: hairline),
    ))
  }

  let role = node.role
  if kind == "item" and role != "point" {
    let (indent, between) = ((0.7 + 0.39 * node.width) * size, 0.45 * size)
    if continued { return pad(left: indent + between, flow(node.children)) }
    let words = text(font: sans, size: 0.78 * size, weight: 600, set-runs(node.marker, accent))
    let range = block(width: indent, inset: (y: 0.09 * size), stroke: hairline, radius: 2pt, align(center, words))
    // Its note stands beside its first paragraph only.
    let body = if node.children != () { draw(node.children.first(), accent) }
    if node.note != () {
      let note = v(0.12 * size) + par(quiet(size: 0.76 * size, set-runs(node.note, accent)))
      body = with-note(body, note, node.note, 0.36 * size)
    }
    if node.children.len() > 1 { body += v(0.15 * size) + flow(node.children.slice(1)) }
    return side-by-side((indent + between, range), (100% - indent - between, body))
  }

  let body = flow(node.children)
  if kind == "item" {
    let mark = if not continued { text(size: 0.94 * size, fill: accent, set-runs(node.marker, accent)) }
    let indent = (0.45 + 0.42 * calc.max(node.width, 1)) * size
    side-by-side((indent, mark), (100% - indent, body))
  } else if role == "block" {
    let head = if node.head != () {
      let (name, ..lines) = node.head
      if continued {
        let words = set-runs(name.runs.map(it => (text: it.at("text", default: ""))), accent)
        par(text(size: 1.1 * size, weight: 700, words) + quiet(size: 0.8 * size, " continued"))
        v(0.4 * size)
        line(length: 100%, stroke: hairline)
      } else {
        let left = draw-heading(name, accent) + if lines != () { v(0.12 * size) + flow(lines) }
        if name.note == () { left } else {
          show strong: it => text(size: 1.3 * size, weight: 600, fill: ink, it.body)
          let note = quiet(size: 0.76 * size, set-runs(name.note, accent))
          with-note(left, note, name.note, 0.42 * size)
        }
      }
      v(0.45 * size)
    }
    let ends-in-strip = node.children.last().kind == "strip"
    let edges = (top: if paper.ink_saving { 0.9pt } else { 2.2pt } + accent)
    let padding = (x: inset, top: 0.7 * size, bottom: if ends-in-strip { 0pt } else { 0.6 * size })
    block(width: 100%, stroke: hairline, fill: card, block(width: 100%, stroke: edges, inset: padding, head + body))
  } else if role == "entry" and continued and node.children.first().role != "block" {
    par(text(weight: 700, set-runs(node.marker, accent)) + quiet(size: 0.8 * size, " continued"))
    v(0.4 * size)
    body
  } else if role == "box" {
    block(width: 100%, inset: inset, fill: wash(accent), stroke: if paper.ink_saving { hairline }, body)
  } else if role == "secret" {
    block(width: 100%, inset: inset, stroke: (paint: accent, thickness: 0.7pt, dash: "dashed"), body)
  } else if role in ("quote", "steps") {
    block(width: 100%, inset: (left: inset), stroke: (left: 1pt + accent.lighten(55%)), body)
  } else { body }
}

// A node at the top of its tree.
#let draw-whole(node, width) = {
  block(width: width, breakable: false, draw(node, accent-of(book.colours.accent)))
}
