"""How cards are spelt: a line of text in, its cards out."""
