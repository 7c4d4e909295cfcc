"""What Foefolio adds to the Markdown that MkDocs renders."""
