"""One module for each kind of parser. Each turns its library's calls into an `Interface`."""
