// Answers with what the planning of pages needs to know of the style.
#import "/style.typ": insets, leading, size, spaces
#set text(size: size)
#context [#metadata((size: size.pt(), line: (0.96em + leading).to-absolute().pt(), spaces: spaces, insets: insets)) <answer>]
