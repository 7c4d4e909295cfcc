# To check the site before each commit, run `pip install pre-commit` and then `pre-commit install`.
repos:
  - repo: local
    hooks:
      - id: foefolio-check
        name: foefolio check
        entry: foefolio check
        language: system
        pass_filenames: false
