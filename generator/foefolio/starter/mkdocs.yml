site_name: SITE_NAME
site_url: !ENV SITE_URL # The Publish workflow sets this. If you publish elsewhere, write the address.
# repo_url: https://github.com/you/bestiary  # Gives each page an "Edit this page" link.
docs_dir: content

theme:
  name: foefolio

plugins:
  - foefolio:
      terms: # What your setting calls each ((term)).
        coins: silver pieces
