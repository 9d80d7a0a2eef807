"""Belief by brute force: every placement, times every way of the wumpus and of each arrow.

It shares no code with the reasoner or the simulator. A map is a dict of exits.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple


class State(NamedTuple):
    pits: frozenset
    lairs: frozenset  # where the wumpuses began
    gold: frozenset
    bats: frozenset
    cops: frozenset  # of sets of two rooms
    alive: frozenset
    spent: frozenset = frozenset()


def subsets(items, number=None):
    sizes = range(len(items) + 1) if number is None else [number]
    return [frozenset(chosen) for size in sizes for chosen in combinations(items, size)]


def rolled(items, prior):
    chances = ((s, prior ** len(s) * (1 - prior) ** (len(items) - len(s))) for s in subsets(items))
    return [(chosen, chance) for chosen, chance in chances if chance]


class Twin:
    def __init__(self, exits, rules, start):
        self.exits, self.rules, self.start = exits, rules, start
        self.states = defaultdict(Fraction)
        streets = list({frozenset((a, b)) for a in exits for b in exits[a]})
        cops = rolled(streets, 1 - (1 - rules.cop_prior) ** 2)
        for (placed, weight), (blocked, chance) in product(self._placements(), cops):
            things = (placed[name] for name in ("pit", "wumpus", "gold", "bats"))
            state = State(*things, blocked, placed["wumpus"])
            if not (rules.quiet_start and any(self.warnings(state, start))):
                self.states[state] += weight * chance

    def _placements(self):
        rules, others = self.rules, [room for room in self.exits if room != self.start]
        nests = subsets(others, rules.bat_count)
        if rules.bats_may_coincide:
            nests = [frozenset(draws) for draws in product(others, repeat=rules.bat_count)]
        found = [({"bats": bats}, Fraction(1)) for bats in nests]
        counts = {name: getattr(rules, f"{name}_count") for name in ("wumpus", "gold", "pit")}
        for name in sorted(counts, key=lambda name: counts[name] is None):
            rooms = list(self.exits) if name == "gold" and not rules.no_gold_in else others
            found = [
                (placed | {name: chosen}, weight * chance)
                for placed, weight in found
                for chosen, chance in self._draws(name, counts[name], rooms, placed)
            ]
        return found

    def _draws(self, name, count, rooms, placed):
        for other, taken in placed.items():
            shares = self.rules.gold_overlap if "gold" in (name, other) else self.rules.overlap
            if not shares and {name, other} != {"gold", "bats"}:
                rooms = [room for room in rooms if room not in taken]
        if count is None:
            return rolled(rooms, getattr(self.rules, f"{name}_prior"))
        return [(chosen, 1) for chosen in subsets(rooms, count)]

    def near(self, room, reach):
        found = {room}
        for _ in range(reach):
            found |= {other for each in found for other in self.exits[each]}
        return found - {room}

    def warnings(self, state, room):
        rules = self.rules
        smelt = self.near(room, rules.stench_range)
        counts = [
            len(state.lairs & (smelt | {room}) if rules.stench_stays else state.alive & smelt),
            len(state.pits & self.near(room, rules.breeze_range)),
            len(state.bats & self.near(room, 1)),
            sum({room, other} in state.cops for other in self.exits[room]),
        ]
        return tuple(count if rules.percept_counts else min(count, 1) for count in counts)

    def chance(self, test):
        return sum(w for state, w in self.states.items() if test(state)) / sum(self.states.values())

    def keep(self, test):
        self.states = {state: weight for state, weight in self.states.items() if test(state)}

    def branch(self, futures):
        later = defaultdict(Fraction)
        for state, weight in self.states.items():
            for future, chance in futures(state):
                later[future] += weight * chance
        self.states = later

    def sense(self, percept):
        room, sensed = percept.room, tuple(percept[2:6])
        self.keep(lambda s: self.warnings(s, room) == sensed)
        self.keep(lambda s: (room in s.gold) == percept.glitter)

    def grab(self, room):
        self.branch(lambda s: [(s._replace(gold=s.gold - {room}), 1)])

    def walk(self, here, landings):
        self.keep(lambda s: {here, landings[0].room} not in s.cops)
        for number, (room, woke) in enumerate(landings, 1):
            self._land(room, woke, thrown=number < len(landings))

    def _land(self, room, woke, thrown):
        self.keep(lambda s: (room in s.alive) == woke and room not in s.pits)
        self.keep(lambda s: (room in s.bats - s.spent) == thrown)
        if woke:
            self._wake(room)
        if thrown and self.rules.bats_strike_once:
            self.branch(lambda s: [(s._replace(spent=s.spent | {room}), 1)])

    def shoot(self, here, path, scream):
        def futures(state):
            for hit, chance in self._flights(state, here, here, path):
                if hit != here and (hit is not None) == scream:
                    yield state._replace(alive=state.alive - {hit}), chance

        self.branch(futures)
        if self.rules.wumpus_wakes:
            self._wake(here)

    def _flights(self, state, here, room, path):
        """The room where the arrow hit something, or None, with its chance."""
        if not path or not self.exits[room]:
            yield None, Fraction(1)
            return
        ways = [path[0]] if path[0] in self.exits[room] else self.exits[room]
        for way in ways:
            stops = way == here or way in state.alive
            ends = [(way, Fraction(1))] if stops else self._flights(state, here, way, path[1:])
            yield from ((hit, chance / len(ways)) for hit, chance in ends)

    def _wake(self, here):
        def futures(state):
            [lair] = state.alive
            ways = [lair, *self.exits[lair]]
            chance = Fraction(1, len(ways))
            return [(state._replace(alive=frozenset([w])), chance) for w in ways if w != here]

        self.branch(futures)
