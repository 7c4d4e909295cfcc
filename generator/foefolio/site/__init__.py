"""The MkDocs plugin, its pages and the browser runtime. Only this package imports MkDocs."""
