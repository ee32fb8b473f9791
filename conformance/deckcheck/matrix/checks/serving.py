"""Finding out that a driver serves the shuffle alone, so that its manifest need not say so."""

from dataclasses import replace

from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.protocol import (
    SHUFFLE_ALONE,
    AnswerStatus,
    CheckDeck,
    ContainsCard,
    CountCards,
    DealCards,
    DealHands,
    LoadDeck,
    NameCard,
    NewDeck,
    Request,
    SetSeed,
    ShowDeck,
    ShuffleDeck,
)
from deckcheck.matrix.session import Session

_REST_OF_THE_CORE = (
    *(NewDeck("standard"), DealCards(0), DealHands(1, 0)),
    *(NameCard(0), ContainsCard(0), CheckDeck()),
)


def as_it_serves(port: Port, session: Session) -> Port:
    """The port, limited to the shuffle if its driver serves that and none of the rest.

    A driver that serves some of the rest is unfinished, and is held to the whole core.
    """
    if not port.has_driver or port.manifest.serves is not None:
        return port
    shuffle = port.shuffles[0]
    shuffling: list[Request] = [LoadDeck(()), SetSeed(shuffle, 1), ShuffleDeck(shuffle), ShowDeck()]
    try:
        if session.probe([CountCards()]) != [AnswerStatus.UNSUPPORTED]:
            return port
        refuses_the_rest = set(session.probe(_REST_OF_THE_CORE)) == {AnswerStatus.UNSUPPORTED}
        shuffles = AnswerStatus.UNSUPPORTED not in session.probe(shuffling)
    except PortFailed:
        return port  # The checks will meet this again, and report it.
    session.close()
    return replace(port, served=frozenset(SHUFFLE_ALONE)) if refuses_the_rest and shuffles else port
