site_name: SITE_NAME
# site_url: https://example.com/bestiary/    # Where it is published, for the sitemap and the 404 page.
# repo_url: https://github.com/you/bestiary  # Gives each page an "Edit this page" link.
docs_dir: content

theme:
  name: foefolio

plugins:
  - foefolio:
      terms: # What your setting calls each ((term)).
        coins: silver pieces
