site_name: Foefolio
site_description: Creatures, encounters and rules for Opposition and Draw Steel, with dice that roll.
docs_dir: content

theme:
  name: foefolio

plugins:
  - foefolio:
      terms:
        coins: copper marks
