"""The time for one observation plus the risks next door, as the cave grows."""

import gc
from statistics import median
from time import process_time

from positions import explored, loaded

from wumpus_reasoner.rules.grid import neighbours

STEPS = 100


def step_ms(position):
    """The mean over the position's last steps, with everything before them already known."""
    reasoner, size = loaded(position, -STEPS - 1), (position.side, position.side)
    for number, (cell, breeze, stench) in enumerate(position.observations[-STEPS - 1 :]):
        if number == 1:  # the first question also pays for the loading that came before it
            gc.collect()
            began = process_time()
        reasoner.observe(cell, breeze=breeze, stench=stench)
        for other in neighbours(cell, size):
            reasoner.risk(other)
    return (process_time() - began) / STEPS * 1000


if __name__ == "__main__":
    for side in (16, 64):
        print(f"{side}x{side}: {median(step_ms(explored(side, seed=s)) for s in range(5)):.3f} ms")
