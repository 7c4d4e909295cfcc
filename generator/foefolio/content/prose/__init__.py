"""The Markdown in entries and pages: its syntax, and where its links and headings are."""
