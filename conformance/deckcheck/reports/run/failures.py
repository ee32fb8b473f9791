"""How the failures of one column are related."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from deckcheck.results.run import Cell, Column

CHECK_AGAIN = "These may be separate faults. Check them again after fixing this one"


@dataclass
class FailureGroup:
    """A failure that no other is known to explain, and the later ones that are tied to it."""

    cell: Cell
    followers: list[Cell] = field(default_factory=list)
    """Results that the run showed to have the same cause."""
    to_check_again: list["FailureGroup"] = field(default_factory=list)
    """Failures that rest on what failed here, with no evidence that the cause is the same."""

    def cells_to_check_again(self) -> list[Cell]:
        return [cell for group in self.to_check_again for cell in (group.cell, *group.followers)]


def leading_groups(column: Column) -> list[FailureGroup]:
    """The failures to fix first. Every failing cell is in exactly one place under these."""
    leading: list[FailureGroup] = []
    group_of: dict[str | None, FailureGroup] = {}
    leader_of: dict[str | None, FailureGroup] = {}
    for cell in column.cells:
        if cell.follows_from in group_of and cell.status in ("fail", "not run"):
            group, leader = group_of[cell.follows_from], leader_of[cell.follows_from]
            group.followers.append(cell)
        elif cell.status == "fail":
            group = FailureGroup(cell)
            leader = leader_of.get(cell.check_after, group)
            (leading if leader is group else leader.to_check_again).append(group)
        else:
            continue
        group_of[cell.name], leader_of[cell.name] = group, leader
    return leading


def all_groups(column: Column) -> Iterator[FailureGroup]:
    for group in leading_groups(column):
        yield group
        yield from group.to_check_again


def causes(column: Column) -> dict[str, str]:
    """For each result that follows from a failure, by name, the name of that failure."""
    return {cell.name: group.cell.name for group in all_groups(column) for cell in group.followers}
