"""The lenient reader: cards as people and their programs write them."""
