"""Where MkDocs finds the theme by name. The plugin adds the templates, which live in `site_overrides`."""
