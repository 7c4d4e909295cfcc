// Sets the words inside a line. They arrive as strings, so nothing in them is markup.
#import "/style.typ": *

#let with-type(body) = {
  set text(font: serif, size: size, fill: ink, lang: book.language, region: book.region, number-type: "lining")
  // Pages are planned from the left, whatever the language. A paragraph may have a direction of its own.
  set text(dir: ltr)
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

#let styles = (
  strong: text.with(weight: 700),
  emph: body => text(font: serif, emph(body)),
  die: text.with(font: sans, size: 0.94em, weight: 600, style: "normal"),
  roll: text.with(weight: 600),
  called: body => text(font: serif, weight: 700, fill: ink, body) + h(0.1em),
  figures: text.with(font: sans, size: 0.92em),
  large: text.with(size: 1.3 * size, weight: 600, fill: ink),
  small: quiet.with(size: 0.78 * size),
  address: quiet.with(size: 0.78 * size),
  mark: body => pill(body, ink, false),
  code: text.with(font: mono, size: 0.8em),
  strike: strike,
  underline: underline,
  highlight: if paper.ink_saving { underline } else { highlight.with(fill: rgb("#fbe7a8")) },
  sub: sub.with(typographic: false),
  super: super.with(typographic: false),
)

#let styled(body, names, accent) = {
  // The site's italic has no bold.
  if "emph" in names and "strong" in names { body = text(font: ("Libertinus Serif", ..serif), body) }
  for name in names.rev() {
    body = if name in styles { styles.at(name)(body) }
    else if name == "lead" { text(font: sans, size: 0.88 * size, weight: 600, style: "normal", fill: accent, body) + h(0.1em) }
    else { pill(body, accent, name == "cost") }
  }
  body
}

#let icon(path, accent) = {
  let stroke = "fill='none' stroke-width='2' stroke-linecap='round' stroke-linejoin='round' stroke='" + accent.to-hex()
  let d = path.replace(regex("[^0-9A-Za-z .,-]"), "")
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path " + stroke + "' d='" + d + "'/></svg>"
  box(baseline: 0.08em, inset: (right: 0.3em), pdf.artifact(image(bytes(svg), width: 0.76em, height: 0.76em)))
}

#let sign(picture) = {
  let data = read(picture.file, encoding: none)
  box(baseline: 0.15em, image(data, width: 0.88em * picture.ratio, height: 0.88em, fit: "contain", alt: picture.alt))
}

// A long word moves to the next line whole, and is broken only if it is wider than that.
#let breakable(word) = {
  let letters = word.clusters()
  let broken = letters.map(it => [#it]).join(box())
  if letters.len() <= 40 { box(broken) } else { broken }
}

#let page-reference(kind, page) = {
  // The mark tells a term's page from a number of the text, once both are copied from the PDF.
  if kind == "term" { quiet(size: 0.56 * size, baseline: -0.32 * size, "\u{a0}›" + page) }
  else if kind == "link" { quiet(size: 0.78 * size, "\u{a0}(p.\u{a0}" + page + ")") }
  else if kind == "list" { quiet(size: 0.78 * size, "\u{a0}" + page) }
  else { text(font: sans, weight: 600, size: 0.86 * size, page) }
}

#let set-run(run, accent) = {
  if "icon" in run { return icon(run.icon, accent) }
  if "picture" in run { return sign(run.picture) }
  let body = if "long" in run { breakable(run.text) } else { run.text }
  if "styles" in run { body = styled(body, run.styles, accent) }
  if "ref" in run { body += page-reference(run.ref, run.page) }
  if "url" in run { link(run.url, body) } else { body }
}

#let set-runs(runs, accent) = [] + for run in runs { if type(run) == str { run } else { set-run(run, accent) } }
