"""What can be known about a cave of rooms from what was sensed in it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from itertools import compress
from typing import Any, Self

from wumpus_reasoner.agent.places import PlaceQueries
from wumpus_reasoner.errors import LimitExceeded, WumpusError, excerpt
from wumpus_reasoner.kb.explanations import Working
from wumpus_reasoner.kb.intake import SentenceLike
from wumpus_reasoner.kb.sentences import Atom, Not, Quantified, Sentence, substitute
from wumpus_reasoner.kb.vocabulary import Fact
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.picture import Picture, Tile
from wumpus_reasoner.rules.axioms import Axiom
from wumpus_reasoner.rules.loading import RulesLike, load_rules
from wumpus_reasoner.rules.rooms.actions import CHARGE, SHOOT, RoomAction, check_action
from wumpus_reasoner.rules.rooms.axioms import causes, wake_axioms
from wumpus_reasoner.rules.rooms.chance import miss_chances
from wumpus_reasoner.rules.rooms.chart import Chart, Deed
from wumpus_reasoner.rules.rooms.filtering import FilteredTheory
from wumpus_reasoner.rules.rooms.language import room_fact, room_theory
from wumpus_reasoner.rules.rooms.tunnels import Room, Tunnels, dodecahedron
from wumpus_reasoner.text import Estimate, listing, plural

UNSEEN = "This is an estimate: it rests on a guess about the part of the map not yet seen."


class RoomReasoner(PlaceQueries[Any]):
    """Exact beliefs about a cave that is a networkx graph. `Reasoner(graph)` makes one.

    With no graph, the map is the rules' own, or is learned from the `exits` that are observed.
    Then verdicts are still sound, but each probability is an `Estimate`.
    """

    _theory: FilteredTheory

    def __init__(
        self,
        graph: Any = None,
        rules: RulesLike = "aima",
        *,
        start: Any = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        self.rules = rules = load_rules(rules).on_rooms()
        if graph is None and rules.map_known and rules.cave != "dodecahedron":
            raise WumpusError(f"the rules '{rules.name}' have no map of their own, so give a graph")
        if graph is None and rules.map_known:
            graph = dodecahedron()
        chart = self._chart = Chart(rules, None if graph is None else Tunnels.from_graph(graph))
        rooms = len(chart.tunnels.rooms)
        limits.check("cells", rooms, f"a cave of {rooms:,} rooms")
        self._start = chart.tunnels.rooms[0] if start is None else self._cell(start)
        self._theory = room_theory(chart, self._start, limits)
        self._said: dict[Sentence, int] = {}
        self._visits: dict[Room, frozenset[str]] = {}
        self.step = 0
        """What explanations call this moment. `observe` adds one to it."""
        if not self._theory.engine.satisfiable():
            from wumpus_reasoner.kb.proofs import conflict

            facts = "\n".join(conflict(self._theory, 0).lines())
            raise WumpusError(f"this cave cannot fit the rules '{rules.name}':\n{facts}")

    def observe(
        self,
        room: Any,
        *,
        breeze: int = 0,
        stench: int = 0,
        flutter: int = 0,
        sirens: int = 0,
        glitter: bool = False,
        exits: Iterable[Any] | None = None,
    ) -> None:
        """The agent stood here alive. Where the rules count a warning's causes, give the number."""
        room, chart, known = self._cell(room), self._chart, causes(self.rules)
        warnings = {"Breeze": breeze, "Stench": stench, "Flutter": flutter, "Sirens": sirens}
        for name, amount in (warnings | {"Glitter": glitter}).items():
            if isinstance(amount, str) or amount not in range(len(chart.tunnels.rooms) + 1):
                raise WumpusError(f"{name.lower()} must be a count or True, not {excerpt(amount)}")
            if amount and name not in (*known, "Glitter"):
                raise WumpusError(f"the rules '{self.rules.name}' have no {name.lower()}")
        if isinstance(exits, str) or not isinstance(exits, Iterable | None):
            raise WumpusError(f"exits are a list of rooms, not {excerpt(exits)}")
        with self._changing():
            self.step += 1
            if exits is not None and chart.explore(room, [*map(self._cell, exits)]):
                self._theory.reset()  # older percepts reach further now
            facts = self._survived(room, carried=False)
            telling = [n for n in known if n != "Breeze" or breeze or self.rules.pit_count != 0]
            facts += [self._sensed(name, room, int(warnings[name])) for name in telling]
            if self.rules.gold_count != 0 or glitter:
                facts.append(self._sensed("Glitter", room, int(glitter)))
            self._add_news(facts)
            sensed = {name.lower() for name, amount in warnings.items() if amount}
            self._visits[room] = frozenset({"visited", *sensed, *["glitter"] * glitter})

    def observe_walk(self, room: Any, to: Any) -> None:
        """The agent walked from one room to the next, so no roadblock is between them."""
        pair = self._cell(room), self._cell(to)
        check_action(self.rules, self._chart.tunnels, pair[0], RoomAction("MOVE", pair[1:]))
        if self.rules.cop_prior:
            words = f"the {self.rules.word('tunnel')} from {{0}} to {{1}} was walked"
            self._add_news([Fact(Not(Atom("Cops", pair)), "percept", words)])

    def observe_bats(self, room: Any) -> None:
        """The agent was carried off from this room."""
        room, noun = self._cell(room), self.rules.word("bats")
        if not self.rules.bat_count:
            raise WumpusError(f"the rules '{self.rules.name}' have no bats")
        with self._changing():
            self._add_news(self._survived(room, carried=True))
            if self.rules.bats_strike_once:
                words = f"the {noun} in {self._place(room)} has struck"
                self._chart.deeds.append(Deed("throw", room, self.step, words))

    def observe_wumpus(self, room: Any) -> None:
        """The agent walked in on the wumpus, which woke and left."""
        room = self._cell(room)
        if not self.rules.wumpus_wakes:
            raise WumpusError(f"nobody survives the wumpus under the rules '{self.rules.name}'")
        with self._changing():
            words = f"the wumpus was met in {self._place('{0}')} at step {self.step}"
            self._add_news([Fact(Atom("Alive", (room, self._now())), "percept", words)])
            self._wake(room, {})

    def observe_shot(self, room: Any, path: Sequence[Any], *, scream: bool = False) -> None:
        """An arrow was sent from this room through those of `path`, and the agent lived."""
        rules, chart, room, now = self.rules, self._chart, self._cell(room), self._now()
        if isinstance(path, str) or not isinstance(path, Iterable):
            raise WumpusError(f"an arrow's path is a list of rooms, not {excerpt(path)}")
        attack = RoomAction(CHARGE if rules.charge else SHOOT, tuple(map(self._cell, path)))
        check_action(rules, chart.tunnels, room, attack)
        if sum(bool(deed.path) for deed in chart.deeds) == rules.arrows:
            raise WumpusError(f"there is no arrow left: the rules have arrows = {rules.arrows}")
        if rules.wumpus_wakes and scream:
            raise WumpusError("that shot won the game, so there is nothing more to infer")
        words = f"the shot at step {self.step} through {listing([*map(str, attack.rooms)])}"
        with self._changing():
            if rules.wumpus_wakes:
                misses = miss_chances(chart.tunnels, room, attack.rooms)
                hit = (Atom("Alive", (other, now)) for other, miss in misses.items() if not miss)
                words += f" would have hit a wumpus in {self._place('{0}')}"
                self._add_news([Fact(Not(atom), "percept", words) for atom in hit])
                self._wake(room, misses, attack.rooms)
                return
            words += f" brought {'a' if scream else 'no'} scream"
            chart.deeds.append(
                Deed("kill" if scream else "miss", room, self.step, words, attack.rooms)
            )
            heard = Atom("Scream", (now,))
            self._add([Fact(heard if scream else Not(heard), "percept", words)])

    def observe_grab(self, room: Any) -> None:
        """Any gold in this room has been picked up."""
        room = self._cell(room)
        words = f"any gold in {self._place(room)} was picked up"
        self._chart.deeds.append(Deed("grab", room, self.step, words))
        self._visits[room] = self._visits.get(room, frozenset()) - {"glitter"}

    def probability(self, sentence: SentenceLike, *, given: SentenceLike = None) -> Fraction:
        return self._marked(super().probability(sentence, given=given))

    def explain_probability(self, sentence: SentenceLike, *, given: SentenceLike = None) -> Working:
        working = super().explain_probability(sentence, given=given)
        if self._chart.hidden:
            return replace(working, headline=f"{working.headline} {UNSEEN}")
        return working

    def picture(self) -> Picture:
        """Every room's chances, what is proved about it, and the tunnels that are known."""
        theory, chart, now = self._theory, self._chart, self._now()
        names = {"pit": "Pit", "wumpus": "Alive", "gold": "Lying", "safe": "Safe"}
        names |= {"bats": "Bats"} if self.rules.bat_count else {}
        atoms = {
            (room, mark): Atom(name, (room,) if name in ("Pit", "Bats") else (room, now))
            for room in chart.tunnels.rooms
            for mark, name in names.items()
        }
        try:
            chances = dict(zip(atoms, theory.probabilities([*atoms.values()]), strict=True))
        except LimitExceeded:
            chances = {}
        tiles = {}
        for room in chart.tunnels.rooms:
            likely = (mark for mark in names if chances.get((room, mark), 1) == 1)
            marks = {mark for mark in likely if not theory.possible(atoms[room, mark], False)}
            shown = {mark: chances[room, mark] for mark in names if chances}
            shown |= {"risk": 1 - shown.pop("safe")} if shown else {}
            tiles[room] = Tile(self._visits.get(room, frozenset()) | marks, shown or None)
        return Picture(0, 0, tiles, exits=chart.tunnels.exits, estimated=chart.hidden)

    @contextmanager
    def assuming(self, *sentences: SentenceLike) -> Iterator[Self]:
        """Suppose some sentences. All that is told or observed in the block is forgotten after."""
        saved, step, visits = self._chart.save(), self.step, dict(self._visits)
        try:
            with super().assuming(*sentences):
                yield self
        finally:
            self._chart.restore(saved)
            self.step, self._visits = step, visits

    def __deepcopy__(self, memo: object) -> Self:
        """The engine is made of closures, so a copy builds its own from the same facts."""
        theory, chart = self._theory, self._chart
        graph = None if chart.hidden else chart.tunnels
        twin = type(self)(graph, self.rules, start=self._start, limits=theory.limits)
        twin._chart.deeds += chart.deeds
        twin._chart.restore(chart.save())
        twin.step, twin._visits, twin._said = self.step, dict(self._visits), dict(self._said)
        twin._theory.adopt(theory)
        return twin

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Undo the block if it fails."""
        saved, step = self._chart.save(), self.step
        try:
            with self._theory.transaction(keep=True):
                yield
        except BaseException:
            self._chart.restore(saved)
            self.step = step
            raise

    def _add_news(self, facts: Sequence[Fact]) -> None:
        """Pacing to and fro adds no fact, so a long game costs no more than a short one."""
        told = self._theory.facts
        said = ((fact, self._said.get(fact.sentence, len(told))) for fact in facts)
        news = [f for f, at in said if at >= len(told) or told[at].sentence != f.sentence]
        self._add(news)
        self._said |= {fact.sentence: at for at, fact in enumerate(news, len(told) - len(news))}

    def _wake(self, room: Room, misses: dict[Room, Fraction], path: tuple[Room, ...] = ()) -> None:
        wake, chart, vocabulary = self._now(), self._chart, self._theory.vocabulary
        maybe = self._theory.possibilities([Atom("Alive", (r, wake)) for r in chart.tunnels.rooms])
        journeys = chart.journeys_after([*compress(chart.tunnels.rooms, maybe)], misses)
        chart.deeds.append(Deed("wake", room, self.step, "", path, misses, journeys))
        facts = [
            room_fact(a, self.rules, vocabulary) for a in wake_axioms(self.rules, wake, self.step)
        ]
        words = f"the wumpus did not eat the player in {self._place('{0}')} at step {self.step}"
        self._add_news([*facts, Fact(Not(Atom("Alive", (room, wake + 1))), "percept", words)])

    def _survived(self, room: Room, *, carried: bool) -> list[Fact]:
        rules, now, words = self.rules, self._now(), f"{self._place('{0}')} was visited"
        facts = [Fact(Not(Atom("Pit", (room,))), "percept", words)] * (rules.pit_count != 0)
        facts.append(Fact(Not(Atom("Alive", (room, now))), "percept", words + self._when()))
        if rules.bat_count:
            bats = Atom("Lurking", (room, now)) if rules.bats_strike_once else Atom("Bats", (room,))
            struck = f"a {rules.word('bats')} struck in {self._place('{0}')}"
            facts.append(
                Fact(bats if carried else Not(bats), "percept", struck if carried else words)
            )
        return facts

    def _sensed(self, name: str, room: Room, amount: int) -> Fact:
        rules, vocabulary, noun = self.rules, self._theory.vocabulary, self.rules.word(name.lower())
        timed, when = vocabulary.predicates[name].timed, self._when() * (name == "Stench")
        lone = name == "Glitter" or (name == "Stench" and rules.wumpus_count == amount == 1)
        if amount and rules.percept_counts and not lone:
            reach, cause = causes(rules)[name]
            near = f"InRange{reach}(c, d) & {cause}".replace(", t)", f", {self._now()})")
            near = f"({near}) | d = c & Wumpus(d)" if cause == "Wumpus(d)" else near
            count = room_fact(Axiom("", f"forall c: exactly {amount} d: {near}"), rules, vocabulary)
            words = (
                f"{self._place(room)} had exactly {plural(amount, noun)}{when}, one for each cause"
            )
            return Fact(_instance(count.sentence, room), "percept", words)
        atom = Atom(name, (room, self._now()) if timed else (room,))
        words = f"there was {'a' if amount else 'no'} {noun} in {self._place('{0}')}{when}"
        return Fact(atom if amount else Not(atom), "percept", words)

    def _when(self) -> str:
        moves = self.rules.wumpus_wakes or any(deed.kind == "kill" for deed in self._chart.deeds)
        return f" at step {self.step}" if moves else ""

    def _place(self, room: Room) -> str:
        return f"{self.rules.word('room')} {room}"

    def _now(self) -> int:
        return len(self._chart.deeds)

    def _cell(self, value: object) -> Room:
        return self._chart.tunnels.room(value)

    def _chance(self, sentence: Sentence) -> Fraction:
        return self._marked(super()._chance(sentence))

    def _marked(self, chance: Fraction) -> Fraction:
        return Estimate(chance) if self._chart.hidden else chance


def _instance(sentence: Sentence, room: Room) -> Sentence:
    assert isinstance(sentence, Quantified)
    return substitute(sentence.body, {sentence.variables[0][0]: room})
