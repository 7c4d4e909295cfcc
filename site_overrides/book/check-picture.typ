// Fails if a picture cannot be set. Otherwise it answers with its width over its height.
#let picture = image(read(sys.inputs.file, encoding: none), width: 100pt)
#set page(height: auto)
#picture
#context [#metadata(100pt / measure(picture).height) <answer>]
