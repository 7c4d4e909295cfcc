// The cover, and what stands around the text of every other page.
#import "/style.typ": *
#import "/text.typ": capitals, left-margin, quiet

#let (width, height, bleed) = (paper.width * 1pt, paper.height * 1pt, paper.bleed * 1pt)
#let text-width = width - 2 * paper.side * 1pt

// Runs off the paper's edges, as far as the bleed.
#let band(top, depth, body) = place(dx: -bleed, dy: top, block(width: width + 2 * bleed, height: depth, clip: true, body))
#let colour(fill) = pdf.artifact(rect(width: 100%, height: 100%, fill: fill))

// Makes words smaller until they fit.
#let fitted(room, start, make) = context {
  let tried = start
  let fits(size) = measure(make(size), width: text-width).height <= room
  while not fits(tried) and tried > 4pt { tried *= 0.9 }
  make(tried)
}

#let die(across, paint) = {
  let path = "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 7l4 9-4 1M21 7l-4 9 4 1M7 16l5 6 5-6M3 7h18"
  let stroke = "fill='none' stroke-width='.22' stroke-linejoin='round' stroke='" + paint.to-hex()
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path " + stroke + "' d='" + path + "'/></svg>"
  pdf.artifact(image(bytes(svg), width: across))
}

#let cover() = {
  let accent = accent-of(book.colours.accent)
  let depth = 0.6 * height
  if book.picture != none {
    // A picture of about the right shape fills the space. Any other is shown whole.
    let shape = book.picture.ratio / (width / depth)
    let fit = if 0.8 < shape and shape < 1.25 { "cover" } else { "contain" }
    if not paper.ink_saving { band(-bleed, depth + bleed, colour(accent.darken(55%))) }
    let data = read(book.picture.file, encoding: none)
    let picture = image(data, width: 100%, height: 100%, fit: fit, alt: "The cover of " + book.title)
    // What is in the bleed is cut off.
    if fit == "cover" { band(-bleed, depth + bleed, picture) } else { place(block(width: width, height: depth, picture)) }
  } else {
    if not paper.ink_saving { band(-bleed, depth + bleed, colour(accent)) }
    place(top + center, dy: depth / 2 - 0.22 * width, die(0.44 * width, if paper.ink_saving { ink } else { card }))
  }
  if not paper.ink_saving {
    band(depth, height - depth + bleed, colour(rgb("#f5efe3")))
    band(depth, 0.012 * height, grid(columns: book.games.map(_ => 1fr), ..book.games.map(it => colour(accent-of(it.accent).darken(20%)))))
  }
  place(dx: paper.side * 1pt, dy: depth + 0.06 * height, block(width: text-width, {
    set align(center)
    let longest = calc.max(1, ..book.title.split(" ").map(it => it.clusters().len()))
    fitted(0.13 * height, calc.min(0.085 * width, 1.6 * text-width / longest), it => {
      par(leading: 0.1em, text(size: it, weight: 700, book.title))
    })
    v(0.018 * height)
    fitted(0.1 * height, 0.024 * width, it => pad(x: 10%, par(text(size: it, style: "italic", fill: faint, book.subtitle))))
  }))
  let foot = (book.author, book.edition).filter(it => it != "").join("  ·  ")
  place(bottom + center, dy: -0.045 * height, block(width: text-width, text(font: sans, weight: 600, fill: accent, foot)))
}

#let shortened(words, most) = {
  let letters = words.clusters()
  if letters.len() <= most { words } else { letters.slice(0, most - 1).join() + "…" }
}

// The running head and the page number. With mirrored margins they are at the outer edge.
#let furniture(page, number) = {
  let accent = accent-of(page.accent)
  let is-left = paper.mirror and calc.even(number)
  let row(y, inner, outer) = place(dx: left-margin(number), dy: y, block(width: text-width, {
    if is-left { outer + h(1fr) + inner } else { inner + h(1fr) + outer }
  }))
  let most = int(text-width / size * 0.85)
  let small = quiet.with(size: 0.76 * size, tracking: 0.03em)
  if page.opens {
    if not paper.ink_saving { band(-bleed, 0.3 * paper.top * 1pt + bleed, colour(accent)) }
  } else if not page.is_titled {
    let chapter = (page.part, page.chapter).filter(it => it != "").join(" · ")
    row(0.52 * paper.top * 1pt, small(shortened(chapter, most)), small(weight: 600, fill: accent, shortened(if page.section == page.chapter { "" } else { page.section }, most)))
  }
  let folio = text(font: sans, size: 0.86 * size, weight: 600, fill: accent, str(number))
  row(height - 0.62 * paper.bottom * 1pt, small(shortened(book.title, most)), folio)
}
