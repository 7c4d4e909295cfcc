// Sets nothing. Running it makes Typst forget older work.
