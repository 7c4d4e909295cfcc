// Sets the words inside a line. They arrive as strings, so nothing in them is markup.
#import "/style.typ": *

#let with-type(body) = {
  set text(font: serif, size: size, fill: ink, lang: book.language, region: book.region, number-type: "lining")
  // Every line is as high as the next, whatever is in it.
  set text(top-edge: 0.74em, bottom-edge: -0.22em, hyphenate: false, fallback: false)
  set par(leading: leading, spacing: 0pt, linebreaks: "simple")
  set block(spacing: 0pt)
  set heading(bookmarked: false)
  show heading: it => it.body
  show heading: set text(size: size, weight: "regular")
  body
}

// Where the text starts on a page. Mirrored margins leave more room at the binding.
#let left-margin(number) = {
  let shift = if not paper.mirror { 0 } else if calc.odd(number) { 0.2 } else { -0.2 }
  paper.side * (1 + shift) * 1pt
}

#let quiet = text.with(font: sans, fill: faint, weight: "regular", style: "normal")
#let capitals(body, ..rest) = text(font: sans, weight: 600, style: "normal", tracking: 0.07em, ..rest, upper(body))

#let pill(body, accent, filled) = {
  let filled = filled and not paper.ink_saving
  let words = text(font: sans, size: 0.74 * size, weight: 600, style: "normal", fill: if filled { white } else { accent }, body)
  let edge = 0.35pt + if filled { accent } else { accent.lighten(45%) }
  box(words, fill: if filled { accent }, stroke: edge, radius: 0.2em, inset: (x: 0.36em), outset: (x: -0.1em, y: 0.07em))
}

#let styled(body, style, accent) = {
  if style == "strong" { strong(body) }
  else if style == "emph" { text(font: serif, emph(body)) }
  else if style == "die" { text(font: sans, size: 0.94em, weight: 600, style: "normal", body) }
  else if style == "roll" { text(weight: 600, body) }
  else if style == "lead" { text(font: sans, size: 0.88 * size, weight: 600, style: "normal", fill: accent, body) + h(0.1em) }
  else if style == "called" { text(font: serif, weight: 700, fill: ink, body) + h(0.1em) }
  else if style == "figures" { text(font: sans, size: 0.92em, body) }
  else if style in ("small", "address") { quiet(size: 0.78 * size, body) }
  else if style in ("tag", "cost") { pill(body, accent, style == "cost") }
  else if style == "mark" { pill(body, ink, false) }
  else if style == "code" { text(font: mono, size: 0.8em, body) }
  else if style == "strike" { strike(body) }
  else if style == "underline" { underline(body) }
  else if style == "highlight" { if paper.ink_saving { underline(body) } else { highlight(fill: rgb("#fbe7a8"), body) } }
  else if style == "sub" { sub(typographic: false, body) }
  else if style == "super" { super(typographic: false, body) }
  else { body }
}

#let icon(path, accent) = {
  let stroke = "fill='none' stroke-width='2' stroke-linecap='round' stroke-linejoin='round' stroke='" + accent.to-hex()
  let d = path.replace(regex("[^0-9A-Za-z .,-]"), "")
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path " + stroke + "' d='" + d + "'/></svg>"
  box(baseline: 0.08em, inset: (right: 0.3em), pdf.artifact(image(bytes(svg), width: 0.76em, height: 0.76em)))
}

// A long word moves to the next line whole, and is broken only if it is wider than that.
#let breakable(word) = {
  let letters = word.clusters()
  let broken = letters.map(it => [#it]).join(box())
  if letters.len() <= 40 { box(broken) } else { broken }
}

#let page-reference(run) = {
  if run.ref == "link" { quiet(size: 0.78 * size, "\u{a0}(p.\u{a0}" + run.page + ")") }
  else if run.ref == "term" { quiet(size: 0.56 * size, baseline: -0.32 * size, "\u{a0}" + run.page) }
  else if run.ref == "list" { quiet(size: 0.78 * size, "\u{a0}" + run.page) }
  else { text(font: sans, weight: 600, size: 0.86 * size, run.page) }
}

#let set-run(run, accent) = {
  if "icon" in run { return icon(run.icon, accent) }
  let body = if "long" in run { breakable(run.text) } else { run.text }
  let styles = run.at("styles", default: ())
  // The site's italic has no bold.
  if "emph" in styles and "strong" in styles { body = text(font: ("Libertinus Serif", ..serif), body) }
  // A label that is too long for one line cannot be drawn in a box.
  if run.text.len() > 40 { styles = styles.map(it => if it in ("tag", "cost", "mark") { "lead" } else { it }) }
  for style in styles.rev() { body = styled(body, style, accent) }
  if "ref" in run { body = [#body#page-reference(run)] }
  if "place" in run {
    // Its page may be drawn apart from this one, so the link is completed when the book is bound.
    link("page:" + str(run.place.first()) + "," + str(run.place.last()), body)
  } else if "url" in run { link(run.url, body) } else { body }
}

#let set-runs(runs, accent) = {
  for run in runs { if run.len() == 1 and "text" in run [#run.text] else [#set-run(run, accent)] }
}
