"""Models of the generators that runtimes ship and that programmers write by hand."""
