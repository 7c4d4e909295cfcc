// Decides what goes in each column of each page of one chapter. It draws nothing: `book.typ` does that.
// A long chapter comes some `nodes` at a time. The answer has the finished `pages`, how many nodes were `taken`, and
// those of them that are still `held`, which come again with the next.
#import "/style.typ": paper, size
#import "/text.typ": with-type
#import "/draw.typ": draw-whole, gap, text-height
#import "/cut.typ": cut, line-height

#let chapter = json(sys.inputs.file)
#let column-count = if chapter.columns == none { paper.columns } else { chapter.columns }
#let text-width = (paper.width - 2 * paper.side) * 1pt
#let gutter = paper.gutter * 1pt
#let column-width = (text-width + gutter) / column-count - gutter

// A gap larger than this is filled with something from further on, if that is one of the next few.
#let large-gap = 0.14 * text-height
#let most-passed = 16
#let overrun = 1.2 * line-height
#let tightest = 0.9
#let tightest-text = 0.94
// A box or a table that is lower than this is not divided.
#let small = 0.2 * text-height

#let height-of(node, width) = measure(draw-whole(node, width)).height

// Typst reads through every argument of every call, so an item holds its node in a function, which is read once.
#let item-of(node, height: auto) = {
  let spans = column-count > 1 and node.at("span", default: false)
  let width = if spans { text-width } else { column-width }
  // An entry needs room for its stat block at least, if any column has that much.
  let least = 0pt
  if height == auto and node.role == "entry" and "continued" not in node and node.children.first().role == "block" {
    let (block, ..rest) = node.children
    height = height-of(block + (accent: node.accent), width)
    if height <= text-height { least = height }
    if rest != () { height += gap("block", rest.first().role) + height-of(node + (children: rest), width) }
  } else if height == auto { height = height-of(node, width) }
  let (sticks, continued) = (node.at("sticky", default: false), "continued" in node)
  let has-picture = if node.role == "entry" { node.children.any(it => it.kind == "picture") } else { node.kind == "picture" }
  (node: () => node, has-picture: has-picture, role: node.role, spans: spans, sticks: sticks, continued: continued, width: width, height: height, least: least)
}

// A picture is made smaller, within reason, if that keeps it with its entry or on its page.
#let with-smaller-picture(item, room) = {
  let node = (item.node)()
  let at = if node.role == "entry" { node.children.position(it => it.kind == "picture") }
  let picture = if at == none { node } else { node.children.at(at) }
  let full = height-of(picture + (note: ()), item.width)
  let wanted = full - (item.height - room) - 1pt
  if wanted < if at == none { 0.55 * full } else { 0.2 * text-height } { return item }
  picture.scale = wanted / text-height
  if at == none { node = picture } else { node.children.at(at) = picture }
  item-of(node)
}

#let divide(item, room, is-forced) = {
  if room < item.least and not is-forced { return none }
  let (node, width) = ((item.node)(), item.width)
  let is-long = item.role == "entry" and item.least == 0pt and "continued" not in node
  let is-whole(part) = not is-forced and {
    if part.role == "block" { not is-long and height-of(part, width) <= text-height }
    // The few results of one roll are read together.
    else { part.role == "list" and part.children.first().role == "result" and height-of(part, width) < small }
  }
  if not is-forced and item.role in ("box", "secret", "table", "term", "code", "members") and item.height < small { return none }
  let slack = if is-forced { 0pt } else { 4 * line-height }
  let parts = cut(node, part => room - height-of(part, width), slack, is-whole)
  if parts == none { return none }
  let head = item-of(parts.first())
  let rest = item.height - head.height
  // The rest of something very long is not measured again for each column.
  let tail = item-of(parts.last(), height: if rest > 3 * text-height { rest } else { auto })
  // The fewest lines that are worth carrying over. Half as many again must stay behind.
  let least = (entry: 4.5, block: 4.5, box: 3, secret: 3, list: 1.2).at(item.role, default: 0)
  // A long block does not start with only its name and its numbers.
  if is-long and not is-forced and head.height < large-gap { return none }
  if is-forced or (tail.height >= least * line-height and head.height >= 1.5 * least * line-height) { (head, tail) }
  else if head.height >= 3 * least * line-height and room > 3 * line-height { divide(item, head.height - line-height, false) }
}

// Fills one column. Gives what it holds, each with the gap before it, and what is left over.
#let fill(queue, room, may-pass, divides: true) = {
  let (placed, passed, used, at) = ((), (), 0pt, 0)
  while at < queue.len() {
    let item = queue.at(at)
    if passed != () and (item.role in ("family", "page") or passed.len() > most-passed) { break }
    let before = if placed == () { 0pt } else { gap(placed.last().role, item.role) }
    let left = room - used - before
    if may-pass and item.has-picture and item.height > left { item = with-smaller-picture(item, left) }
    if item.height <= left + 0.01pt {
      placed.push(item + (gap: before))
      used += before + item.height
    } else {
      let parts = if divides and left > 1.5 * line-height { divide(item, left, false) }
      if parts != none {
        return (placed + (parts.first() + (gap: before),), (parts.last(),) + passed + queue.slice(at + 1))
      }
      if not divides and item.least == 0pt { break }
      let floats = item.role == "entry" or (item.role in ("block", "picture") and not (placed != () and placed.last().sticks))
      if not (may-pass and floats and left > large-gap and not item.continued) { break }
      passed.push(item)
    }
    at += 1
  }
  let headings = ()
  while placed != () and placed.last().sticks and (passed != () or at < queue.len()) { headings.insert(0, placed.pop()) }
  // A heading goes back before an entry that it introduces, and after a picture that it had passed.
  let leads = passed == () or passed.first().role == "entry"
  (placed, if leads { headings + passed } else { passed + headings } + queue.slice(at))
}

// An empty column must take something. What is too tall and cannot be divided is made smaller when it is placed.
#let force(queue) = {
  let (item, ..rest) = queue
  if item.height <= text-height {
    let parts = if rest != () and item.sticks and rest.first().height > text-height {
      divide(rest.first(), text-height - item.height - size, true)
    }
    if parts == none { return ((item + (gap: 0pt),), rest) }
    return ((item + (gap: 0pt), parts.first() + (gap: size)), (parts.last(),) + rest.slice(1))
  }
  let parts = divide(item, text-height, true)
  if parts != none { return ((parts.first() + (gap: 0pt),), (parts.last(),) + rest) }
  ((item + (gap: 0pt),), rest)
}

#let column-height(column) = column.map(it => it.gap + it.height).sum(default: 0pt)

// Stat blocks are set a little smaller if that closes a large gap, or keeps one of them whole.
#let squeezed(queue, room, placed, rest) = {
  let is-divided = rest != () and rest.first().continued
  let is-loose = room - column-height(placed) > 1.5 * large-gap
  if rest == () or rest.first().role not in ("entry", "family") or not (is-loose or is-divided) { return none }
  let (more, left) = fill(queue, room / tightest, true, divides: false)
  let is-better = more != () and more.last().role == "entry" and column-height(more) > room
  if is-better and (is-loose or more.len() >= placed.len()) { (more, left) }
}

#let spread(queue, count, room, may-pass) = {
  let columns = ()
  for _ in range(count) {
    let (placed, rest) = fill(queue, room, may-pass)
    if placed == () and queue != () and room == text-height { (placed, rest) = force(queue) }
    let tighter = if may-pass { squeezed(queue, room, placed, rest) }
    if tighter != none { (placed, rest) = tighter }
    columns.push(placed)
    queue = rest
  }
  (columns, queue)
}

// The lowest columns that hold everything.
#let balanced(queue, columns, room) = {
  let high = calc.max(..columns.map(column-height))
  let low = columns.map(column-height).sum() / columns.len() - 2 * line-height
  while high - low > line-height / 2 {
    let middle = (low + high) / 2
    let (tried, rest) = spread(queue, columns.len(), middle, false)
    if rest == () { (columns, high) = (tried, calc.min(middle, calc.max(..tried.map(column-height)))) } else { low = middle }
  }
  columns
}

// A column that is nearly full is made full, by opening the larger gaps in it.
#let positioned(column, x, y, is-full) = {
  let room = text-height - y
  let scale = if column-height(column) > room + overrun + 0.1pt { room / column-height(column) } else { 1 }
  let opens(item) = item.gap >= 0.9 * size
  let extra = if is-full and room > column-height(column) { (room - column-height(column)) / calc.max(column.filter(opens).len(), 1) }
  let items = ()
  for item in column {
    let gap = item.gap + if extra != none and extra <= 1.3 * size and opens(item) { extra } else { 0pt }
    items.push((node: (item.node)(), gap: gap.pt(), y: (y + gap).pt(), height: item.height.pt()))
    y += (gap + item.height) * scale
  }
  (x: x.pt(), width: column.first().width.pt() / scale, scale: scale, items: items)
}

#let plan() = {
  let (pages, bands, next) = ((), (), 0)
  let queue = chapter.held.map(it => item-of(it.node, height: it.height * 1pt) + (least: it.least * 1pt))
  let nodes = chapter.nodes
  let unplanned = (queue, next)
  while queue != () or next < nodes.len() {
    // Only a few pages' worth is in hand at once, so that the work grows with the chapter and no faster.
    let held = queue.map(it => calc.min(it.height, text-height)).sum(default: 0pt)
    let wants-more(held, count) = held < 3 * column-count * text-height or count < 2 * most-passed
    while next < nodes.len() and wants-more(held, queue.len()) {
      queue.push(item-of(nodes.at(next)))
      held += queue.last().height
      next += 1
    }
    if bands == () { unplanned = (queue, next) }
    if not chapter.is_last and next == nodes.len() { break }

    // A band is a run of nodes that all span the page, or that all do not.
    let is-wide = queue.first().spans
    let length = queue.position(it => it.spans != is-wide)
    let (band, later) = if length == none { (queue, ()) } else { (queue.slice(0, length), queue.slice(length)) }
    let above = if bands != () { bands.last() }
    let last = if above != none { above.columns.first().last() }
    let top = if pages == () { chapter.top * 1pt } else { 0pt }
    let y = if above == none { top } else {
      above.y + calc.max(..above.columns.map(column-height)) + calc.max(gap(last.role, band.first().role), size)
    }
    let room = text-height - y
    let (columns, rest) = spread(band, if is-wide { 1 } else { column-count }, room, true)

    // A chapter's last page runs a little long, or is set a little smaller, rather than leave a few lines for another.
    if rest != () and later == () and next == nodes.len() and rest.map(it => it.height).sum() < small {
      for depth in (room + overrun, room / tightest-text) {
        let (longer, left) = spread(band, columns.len(), depth, false)
        if left == () { (columns, rest) = (longer, ()); break }
      }
    }

    let is-stranded = last != none and last.sticks
    if columns.first() == () or (rest != () and room < 6 * line-height) {
      (columns, rest) = ((), band)
      if is-stranded {
        // The headings above go with it. At the top of a page, they make room by taking only one column.
        let headings = ()
        while above.columns.first() != () and above.columns.first().last().sticks { headings.insert(0, above.columns.first().pop()) }
        let _ = bands.pop()
        if above.columns.first() != () { bands.push(above) }
        let is-at-top = bands == () and top == 0pt
        if is-at-top and not is-wide and headings.first().spans {
          queue = headings.map(it => item-of((it.node)() + (span: false))) + queue
          continue
        }
        if is-at-top { bands.push(above + (columns: (headings,))) } else { rest = headings + rest }
      }
    }
    if rest == () and columns.len() > 1 { columns = balanced(band, columns, room) }
    if columns != () { bands.push((y: y, columns: columns, is-full: rest != ())) }
    queue = rest + later
    if rest != () or (queue == () and next == nodes.len()) {
      pages.push(bands.map(band => band.columns.enumerate().filter(it => it.last() != ()).map(((at, column)) => {
        positioned(column, at * (column-width + gutter), band.y, band.is-full)
      })).sum(default: ()))
      bands = ()
    }
  }
  let (held, taken) = if chapter.is_last { ((), next) } else { unplanned }
  (pages: pages, taken: taken, held: held.map(it => (node: (it.node)(), height: it.height.pt(), least: it.least.pt())))
}

#show: with-type
#context [#metadata(plan()) <answer>]
