// Draws some of the pages that `plan.typ` has planned.
#import "/style.typ": book, paper
#import "/text.typ": left-margin, with-type
#import "/draw.typ": draw-whole
#import "/pages.typ": cover, furniture

#set document(title: book.title, author: if book.author == "" { () } else { book.author }, date: none)
#set page(width: paper.width * 1pt, height: paper.height * 1pt, margin: 0pt, bleed: paper.bleed * 1pt)
#show: with-type

#let (first, pages) = json(sys.inputs.file)
#if first == 2 { page(cover()) }
#for (number, planned) in pages.enumerate(start: first) {
  page({
    for column in planned.columns {
      let (x, width) = (left-margin(number) + column.x * 1pt, column.width * 1pt)
      let body = stack(..column.items.map(item => (item.gap * 1pt, draw-whole(item.node, width))).flatten())
      let body = if column.scale == 1 { body } else { scale(column.scale * 100%, origin: top + left, body) }
      place(dx: x, dy: (paper.top + column.items.first().y) * 1pt, body)
    }
    pdf.artifact(furniture(planned, number))
  })
}
