"""The options that describe a position. Each is an event, so their order matters."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from wumpus_reasoner.cli.screen.panels import Panelled
from wumpus_reasoner.errors import Contradiction, WumpusError, excerpt, suggestion
from wumpus_reasoner.rules import values
from wumpus_reasoner.rules.grid import Cell, as_heading

if TYPE_CHECKING:
    from wumpus_reasoner.agent.reasoner import Reasoner
    from wumpus_reasoner.cli.screen.closeup import Sensed

KINDS = ("saw", "bump", "shot", "grab", "tell")
PERCEPTS = ("breeze", "stench", "glitter", "in_pit")
NO_PERCEPT = ("calm", "none", "nothing")
BELONGS_TO = {"bump": "--bump 4,1:east", "scream": "--shot 1,1:east,scream"}
ORDER = "wumpus.order"

SizeOption = Annotated[
    str | None,
    typer.Option(metavar="WxH|hidden", help="The cave's size. By default, as the rules say."),
]
StartOption = Annotated[
    str | None, typer.Option(metavar="X,Y", help="Where the agent began, if not as the rules say.")
]
MapOption = Annotated[
    str | None,
    typer.Option("--map", metavar="FILE", help="A cave of rooms: its tunnels, start and rules."),
]
SawOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="X,Y[:PERCEPTS]",
        help="Stood here, sensing only: 2,1:breeze,stench. In rooms: 2:draft=2, 2:exits=1,4, "
        "2:from=1, 2:woke (the wumpus) or 2:carried (by bats).",
    ),
]
BumpOption = Annotated[
    list[str] | None, typer.Option(metavar="X,Y:HEADING", help="Walked into a wall: 4,1:east.")
]
ShotOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="X,Y:HEADING[,scream]",
        help="Shot from here. No scream is a miss. In rooms: 1:2,3,4.",
    ),
]
GrabOption = Annotated[list[str] | None, typer.Option(metavar="X,Y", help="Took the gold here.")]
TellOption = Annotated[
    list[str] | None, typer.Option(metavar="SENTENCE", help="Take this as true: '~Pit(1,3)'.")
]


class Event(NamedTuple):
    kind: str
    text: str


class KeepsOrder(Panelled):
    """Typer gives each option a list of its own, which loses whether a shot came before a smell."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, order = self.make_parser(ctx).parse_args(list(args))
        ctx.meta[ORDER] = [option.name for option in order if option.name in KINDS]
        return super().parse_args(ctx, args)


def in_order(context: typer.Context) -> Iterator[Event]:
    waiting = {kind: iter(context.params[kind] or []) for kind in KINDS}
    for kind in context.meta[ORDER]:
        yield Event(kind, next(waiting[kind]))


def apply(event: Event, reasoner: "Reasoner", sensed: "Sensed") -> Cell | None:
    """Give an event to a reasoner, note it in `sensed`, and return the cell where it happened."""
    with blamed_on(event.kind, event.text):
        if event.kind == "tell":
            reasoner.tell(event.text)
            return None
        place, _, rest = event.text.partition(":")
        cell = values.pair(place, "the cell")
        _observe(reasoner, sensed, event.kind, cell, re.findall(r"[^\s,:+]+", rest.lower()))
    return cell


@contextmanager
def blamed_on(option: str, text: str) -> Iterator[None]:
    """A command line holds many sentences and cells, so an error must say which it is about."""
    try:
        yield
    except WumpusError as error:
        joint = " was refused.\n" if isinstance(error, Contradiction) else ": "
        raise WumpusError(f"--{option} {excerpt(text)}{joint}{error}") from error


def _observe(
    reasoner: "Reasoner", sensed: "Sensed", kind: str, cell: Cell, words: list[str]
) -> None:
    match kind, words:
        case "saw", _:
            names = {_percept(word) for word in words if word not in NO_PERCEPT}
            reasoner.observe(cell, **dict.fromkeys(names, True))
            sensed[cell] = names - {"in_pit"}
        case "bump", [heading]:
            reasoner.observe_bump(cell, as_heading(heading))
        case "shot", [heading, *result] if result in ([], ["miss"], ["scream"]):
            reasoner.observe_shot(cell, as_heading(heading), scream=result == ["scream"])
        case "grab", []:
            reasoner.observe_grab(cell)
            sensed.get(cell, set()).discard("glitter")
        case _:
            forms = {"bump": "4,1:east", "shot": "1,1:east or 1,1:east,scream", "grab": "2,3"}
            raise WumpusError(f"write it like {forms[kind]}")


def _percept(word: str) -> str:
    name = word.replace("-", "_")
    if name in BELONGS_TO:
        raise WumpusError(f"a {name} needs a heading, as in {BELONGS_TO[name]}")
    if name not in PERCEPTS:
        raise WumpusError(f"unknown percept {excerpt(word)}{suggestion(name, PERCEPTS)}")
    return name
