"""The areas of the benchmark.

Each module whose name has no leading underscore is one, and has `measure(bench) -> Iterator[Row]`.
"""
