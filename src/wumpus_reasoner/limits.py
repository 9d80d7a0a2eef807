"""How large a job may be before it is refused."""

from dataclasses import dataclass, fields

from wumpus_reasoner.errors import LimitExceeded, WumpusError, excerpt

# Deeper sentences than this could overflow the interpreter's own stack.
DEEPEST_NESTING = 400


@dataclass(frozen=True)
class Limits:
    """Pass one as `limits=` to raise or lower a limit."""

    cells: int = 512 * 512
    """Cells in a cave."""
    file_bytes: int = 4_000_000
    """Size of a file, or of a sentence."""
    nesting: int = 100
    """Depth of brackets in a sentence."""
    grounding: int = 2_000_000
    """Atoms in a sentence, or in a predicate, once its variables are spelled out."""
    work: int = 5_000_000
    """Steps of the model counter for one question."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) is not int or value < 1:
                raise WumpusError(
                    f"the limit '{field.name}' must be a positive whole number, "
                    f"not {excerpt(value)}"
                )
        if self.nesting > DEEPEST_NESTING:
            raise WumpusError(f"the limit 'nesting' can be at most {DEEPEST_NESTING}")

    def check(self, name: str, amount: int, what: str) -> None:
        """Refuse `amount` if it is past the limit called `name`."""
        if amount > getattr(self, name):
            raise self.exceeded(name, what)

    def exceeded(self, name: str, what: str) -> LimitExceeded:
        return LimitExceeded(
            f"{what}: past the '{name}' limit of {getattr(self, name):,}. "
            f"Raise it with --limit {name}=N, or limits=Limits({name}=N) in Python"
        )


DEFAULT_LIMITS = Limits()
