// Answers with the characters that no font has. Each is drawn exactly as a code that is nobody's character.
#import "/text.typ": with-type
#show: with-type
#let shape(character) = measure(text(top-edge: "bounds", bottom-edge: "bounds", character))
#context [#metadata(json(sys.inputs.file).filter(it => shape(it) == shape("\u{10fffd}"))) <answer>]
