"""Models of the shuffles that programs commonly use, put together from three parts.

>>> cards = [1, 2, 3, 4, 5]
>>> model = Model("glibc-random", "modulo", "fisher-yates")
>>> model.shuffle(cards, model.seeded(42))
"""

from refdeck.classic.model import ALGORITHMS, DRAWS, GENERATORS, Model, java_collections_shuffle

__all__ = ["ALGORITHMS", "DRAWS", "GENERATORS", "Model", "java_collections_shuffle"]
