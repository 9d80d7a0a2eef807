"""A proof about a neighbouring cell on 64x64, beside OptUx over the whole position."""

from statistics import median
from time import process_time

from positions import explored, loaded
from pysat.examples.optux import OptUx
from pysat.formula import WCNF

from wumpus_reasoner import Verdict
from wumpus_reasoner.rules.grid import neighbours

SIDE, PROOFS = 64, 30


def optux_ms(position, cell, has_pit):
    """Each visit and each breeze or calm is one soft constraint, as in our own proofs."""
    began, formula, size = process_time(), WCNF(), (SIDE, SIDE)

    def pit(cell):
        return (cell[0] - 1) * SIDE + cell[1]

    for number, (here, breeze, _) in enumerate(position.observations, SIDE * SIDE + 1):
        around = [pit(other) for other in neighbours(here, size)]
        formula.extend([[-number, *around]] if breeze else [[-number, -p] for p in around])
        formula.append([number], weight=1)
        formula.append([-pit(here)], weight=1)
    formula.append([-pit(cell) if has_pit else pit(cell)])
    with OptUx(formula) as search:
        core = search.compute()
    return (process_time() - began) * 1000, len(core)


def main():
    position = explored(SIDE)
    reasoner = loaded(position, -300)
    ours, theirs = [], []
    for done in range(len(position.observations) - 300, len(position.observations)):
        here, breeze, stench = position.observations[done]
        reasoner.observe(here, breeze=breeze, stench=stench)
        so_far = position._replace(observations=position.observations[: done + 1])
        for x, y in set(neighbours(here, (SIDE, SIDE))) - {seen[0] for seen in so_far.observations}:
            verdict = reasoner.ask(f"Pit({x},{y})")
            if verdict is not Verdict.UNKNOWN and len(ours) < PROOFS:
                began = process_time()
                proof = reasoner.explain(f"Pit({x},{y})")
                text = str(proof)
                ours.append((process_time() - began) * 1000)
                milliseconds, smallest = optux_ms(so_far, (x, y), verdict is Verdict.TRUE)
                theirs.append(milliseconds)
                if sum(cited.kind == "percept" for cited in proof.premises) > smallest:
                    print(f"Not a smallest proof: {text}")
    print(f"{len(ours)} proofs, ms: median, mean, worst")
    for name, times in (("ours", ours), ("OptUx", theirs)):
        print(f"{name:6}{median(times):9.2f}{sum(times) / len(times):9.2f}{max(times):9.2f}")


if __name__ == "__main__":
    main()
