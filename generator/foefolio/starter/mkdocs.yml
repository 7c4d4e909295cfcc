site_name: SITE_NAME
site_url: !ENV SITE_URL # The Publish workflow sets this. If you publish elsewhere, write the address.
# repo_url: https://github.com/you/bestiary  # Gives each page an "Edit this page" link.
docs_dir: content

theme:
  name: foefolio

plugins:
  - foefolio:
      # audience: players  # Also leaves out notes. What is marked `audience: gm` is left out already.
      terms: # What your setting calls each ((term)).
        coins: silver pieces
