"""Whatever a caller gives as a sentence becomes one here, and its size is checked."""

import sys
from functools import lru_cache
from itertools import pairwise
from typing import Any

from wumpus_reasoner.errors import WumpusError, excerpt
from wumpus_reasoner.kb import sentences as s
from wumpus_reasoner.kb.parser import is_name, parse
from wumpus_reasoner.limits import Limits

SentenceLike = Any
"""Text, a `Sentence` or a sympy Boolean."""

# One pair of brackets can hold every connective, a negation and a quantifier.
LEVELS_PER_BRACKET = 7
FRAMES_PER_LEVEL = 6


def as_sentence(given: SentenceLike, limits: Limits) -> s.Sentence:
    if isinstance(given, str):
        sentence = _parse_short(given, limits) if len(given) < 200 else parse(given, limits)
    elif isinstance(given, s.Sentence):
        sentence = given
    elif isinstance(given, bool):
        sentence = s.Truth(given)
    elif type(given).__module__.startswith("sympy."):
        sentence = _from_sympy(given, limits, 0)
    else:
        raise WumpusError(
            f"a sentence is text, a Sentence or a sympy Boolean, not {type(given).__name__}"
        )
    _check_size(sentence, limits)
    if sentence is given:
        _check_names(sentence)
    return sentence


_parse_short = lru_cache(maxsize=1024)(parse)


def _check_size(sentence: s.Sentence, limits: Limits) -> None:
    level, depth, size = [sentence], 0, 0
    while level:
        depth += 1
        size += len(level)
        limits.check(
            "nesting", depth // LEVELS_PER_BRACKET - 1, "the sentence is nested too deeply"
        )
        limits.check("grounding", size // 2, "the sentence is too large")
        level = [child for node in level for child in s.children(node)]
    # Later passes recurse, and a sentence within the limit must not overflow in them.
    needed = 600 + FRAMES_PER_LEVEL * depth
    if needed > sys.getrecursionlimit():
        sys.setrecursionlimit(needed + 400)


def _check_names(sentence: s.Sentence) -> None:
    """Built objects have not been through the parser, and must print as what they are."""
    names: list[object] = []
    for node in s.walk(sentence):
        if isinstance(node, s.Atom):
            names.append(node.name)
        elif isinstance(node, s.Quantified):
            names += [name for name, _ in node.variables] or [""]
    for term in s.terms_in(sentence):
        pair = isinstance(term, tuple) and len(term) == 2
        if not (pair or type(term) in (int, s.Coordinate, s.Sum)):
            names.append(term)
    for name in names:
        if not is_name(name):
            raise WumpusError(f"{excerpt(name)} is not a name, a whole number or a pair")


def _from_sympy(formula: Any, limits: Limits, depth: int) -> s.Sentence:
    limits.check("nesting", depth, "the sentence is nested too deeply")
    kind = type(formula).__name__
    if formula.is_Symbol:
        symbol = parse(formula.name, limits)
        if not isinstance(symbol, s.Atom):
            raise WumpusError(f"the symbol {excerpt(formula.name)} does not name an atom")
        return symbol
    if kind in ("BooleanTrue", "BooleanFalse"):
        return s.Truth(bool(formula))
    if kind not in ("Not", "And", "Or", "Implies", "Equivalent", "Xor", "ITE"):
        raise WumpusError(f"sympy's {kind} is not a Boolean connective")
    parts = tuple([_from_sympy(part, limits, depth + 1) for part in formula.args])
    match kind:
        case "Not":
            return ~parts[0]
        case "Equivalent":
            return s.joined(s.And, [left.iff(right) for left, right in pairwise(parts)])
        case "Xor":
            return s.Iff(parts) if len(parts) % 2 else ~s.Iff(parts)
        case "ITE":
            return (parts[0] >> parts[1]) & (parts[0] | parts[2])
    return {"And": s.And, "Or": s.Or, "Implies": s.Implies}[kind](parts)
