// Draws some of the pages, whose columns are already filled.
#import "/style.typ": book, paper
#import "/text.typ": left-margin, with-type
#import "/draw.typ": book-accent, draw
#import "/pages.typ": cover, furniture

#set document(title: book.title, author: if book.author == "" { () } else { book.author }, date: none)
#set page(width: paper.width * 1pt, height: paper.height * 1pt, margin: 0pt, bleed: paper.bleed * 1pt)
#show: with-type

#let (first, pages) = json(sys.inputs.file)
#if first == 2 { page(cover()) }
#for (number, planned) in pages.enumerate(start: first) {
  page({
    for column in planned.columns {
      let body = block(width: column.width * 1pt, breakable: false, draw(column.nodes, book-accent))
      let body = if column.scale == 1 { body } else { scale(column.scale * 100%, origin: top + left, body) }
      place(dx: left-margin(number) + column.x * 1pt, dy: (paper.top + column.y) * 1pt, body)
    }
    pdf.artifact(furniture(planned.head, number))
  })
}
