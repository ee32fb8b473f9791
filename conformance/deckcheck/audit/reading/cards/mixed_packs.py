"""Input that shows both single decks and shoes. One audit has one pack."""

from statistics import mode

from deckcheck.audit.notations.scanning import Split
from deckcheck.audit.reading.cards.sampled import SampledCards
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.support.errors import CannotCheck


def without_the_shoes(found: SampledCards) -> SampledCards:
    """Refuses the input if they are most of it. A shoe that is broken stays in, and is reported."""
    if found.stated or not found.has_a_pack or (shoe := _shoe_beside_single_decks(found)) is None:
        return found
    in_shoes = sum(len(row.cards) for row in found.rows if shoe.is_whole(row.cards))
    cut_off = 0 if found.is_complete else 2 * shoe.size
    if 2 * in_shoes > len(found.cards) + cut_off:
        raise CannotCheck(
            f"{found.sample.subject}: it holds shuffled decks both of {len(shoe.copies)} and of "
            f"{shoe.size} cards; give it one kind at a time"
        )
    blank = Split([""], [], [])
    found.text.rewrite_lines(lambda split: blank if shoe.is_whole(split.cards) else split)
    note = f"Its shoes of {shoe.size} cards are only checked to be whole, and are not counted."
    return SampledCards(found.text, found.sample, notes=[*found.notes, note])


def _shoe_beside_single_decks(found: SampledCards) -> Pack | None:
    """Two single decks in a row would pass for a shoe that was never mixed."""
    pack = found.pack
    if not (pack.named and pack.has_copies):
        return None
    size = len(pack.copies)
    lists = [row.cards for row in found.rows if len(set(row.cards)) == size]
    shoes = [cards for cards in lists if len(set(cards[:size])) < size and not len(cards) % size]
    if not shoes or sum(len(cards) == size for cards in lists) <= len(shoes) / 5:
        return None
    packs = mode(len(cards) // size for cards in shoes)
    return Pack(dict.fromkeys(pack.copies, packs), pack.names, pack.description)
