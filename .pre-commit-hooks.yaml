- id: foefolio-check
  name: foefolio check
  description: Report every problem in a Foefolio site's content.
  entry: foefolio check
  language: python
  # A change to one file can break a reference in another, so the whole site is checked.
  pass_filenames: false
  files: (?i)\.(ya?ml|md)$
- id: foefolio-fmt
  name: foefolio fmt
  description: Rewrite a Foefolio site's entries in their canonical spelling.
  entry: foefolio fmt
  language: python
  pass_filenames: false
  files: (?i)\.ya?ml$
