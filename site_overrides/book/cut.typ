// Divides a node between two columns.
#import "/style.typ": size

#let line-height = 1.26 * size
#let most-words-in-a-column = 4000

// The largest number up to `limit` that passes, or 0. It starts small, so a long table is not measured whole.
#let most(limit, passes) = {
  let (low, high) = (0, 4)
  while high <= limit and passes(high) { (low, high) = (high, high * 2) }
  high = calc.min(high, limit + 1)
  while high - low > 1 {
    let middle = calc.quo(low + high, 2)
    if passes(middle) { low = middle } else { high = middle }
  }
  low
}

// At least two lines go on each side.
#let cut-text(node, left) = {
  let ends = ()
  for (at, run) in node.runs.enumerate() {
    let words = run.at("text", default: "")
    ends += words.matches(regex("[ \n]+|[^ \n]{40}")).map(it => (at, it.end))
    if ends.len() > most-words-in-a-column { break }
  }
  let before(count) = {
    let (at, end) = ends.at(count - 1)
    let last = node.runs.at(at)
    if end < last.text.len() { let _ = last.remove("ref", default: none) }
    node + (runs: node.runs.slice(0, at) + (last + (text: last.text.slice(0, end).trim(at: alignment.end)),))
  }
  if ends == () { return none }
  let count = most(ends.len(), count => left(before(count)) >= 0pt)
  if count == 0 { return none }
  if ends.len() - count < 30 {
    let floor = left(node) + 1.5 * line-height
    if floor > 0pt { count = most(count, count => left(before(count)) >= floor) }
  }
  if count == 0 or left(before(1)) - left(before(count)) < line-height / 2 { return none }
  let (at, end) = ends.at(count - 1)
  let first = node.runs.at(at)
  let rest = if end < first.text.len() { (first + (text: first.text.slice(end)),) } else { () }
  (before(count) + (note: ()), node + (runs: rest + node.runs.slice(at + 1), continued: true))
}

// Gives the part that fits and the rest, or none. `left` says how much room a part would leave.
// It looks inside a child only if stopping before that one would leave more than `slack`.
#let cut(node, left, slack, is-whole) = {
  if node.kind == "text" { return if "sticky" not in node or slack == 0pt { cut-text(node, left) } }
  if "children" not in node or node.kind == "strip" or node.children == () or is-whole(node) { return none }
  let with(children) = node + (children: children)
  let children = node.children

  if node.kind == "row" {
    let empty = children.map(cell => cell + (children: ()))
    let parts = children.enumerate().map(((at, cell)) => {
      let left-by(part) = left(with(empty.slice(0, at) + (part,) + empty.slice(at + 1)))
      if left-by(cell) >= 0pt { (cell, empty.at(at)) } else { cut(cell, left-by, 0pt, is-whole) }
    })
    return if none not in parts { (with(parts.map(array.first)), with(parts.map(array.last))) }
  }

  let count = most(children.len() - 1, count => left(with(children.slice(0, count))) >= 0pt)
  let (head, tail) = (children.slice(0, count), children.slice(count))
  let allowed = if node.role == "block" or node.kind == "table" { 3 * slack } else { slack }
  if (count == 0 and node.kind != "table") or left(with(head)) > allowed {
    let inner = cut(tail.first(), part => left(with(head + (part,))), slack, is-whole)
    if inner != none {
      return (with(head + (inner.first(),)), with((inner.last(),) + tail.slice(1)) + (continued: true))
    }
  }
  // Neither side of a table has only one row.
  if node.kind == "table" and slack > 0pt {
    count = calc.min(count, children.len() - 2)
    if count < 2 { return none }
  }
  while count > 0 and children.at(count - 1).at("sticky", default: false) and slack > 0pt { count -= 1 }
  if count > 0 { (with(children.slice(0, count)), with(children.slice(count)) + (continued: true)) }
}
