"""Help for people who write entries: starting, tidying, showing and comparing them."""
