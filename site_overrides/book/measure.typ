// Answers with the height of each node, at its width. Pages are planned from these.
#import "/text.typ": with-type
#import "/draw.typ": book-accent, draw

#show: with-type
#context [#metadata(for (width, node) in json(sys.inputs.file) {
  (measure(draw((node,), book-accent), width: width * 1pt).height.pt(),)
}) <answer>]
