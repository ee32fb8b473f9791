"""From seeds and the cards that they gave, to the shuffle that did it. It starts no process."""
