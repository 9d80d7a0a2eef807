"""How well the agents play.

python benchmarks/strength.py [optimum] [wumpuslite] [malmo] [uci] [--uci-worlds FOLDER]
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from time import perf_counter

# The best possible means of the aima game, by size, pit prior and death score.
OPTIMA = {
    ("4x4", 0.2, -1000): 345.67,
    ("4x4", 0.1, -1000): 652.21,
    ("4x4", 0.2, -10000): 338.41,
    ("4x4", 0.2, -100): 476.78,
    ("4x4", 0.1, -300): 703.03,
    ("4x3", 0.2, -1000): 389.35,
    ("3x3", 0.2, -1000): 434.57,
    ("3x3", 0.1, -200): 740.41,
    ("2x2", 0.2, -1000): 515.00,
}
MALMO_FINAL = Path(__file__).parent.parent / "examples" / "malmo-final.toml"


def tournament(label, *arguments):
    command = [sys.executable, "-m", "wumpus_reasoner", "tournament", "--json", *arguments]
    began = perf_counter()
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    for row in map(json.loads, printed.splitlines()):
        spread = "" if row["exact_mean"] else f" +/- {row['mean_high'] - row['mean']:.1f}"
        print(
            f"{label:48}{row['agent']:10}{row['mean']:8.2f}{spread:10}"
            f" won {row['win_rate']:.1%}, died {row['death_rate']:.1%},"
            f" {perf_counter() - began:.0f} s",
            flush=True,
        )


def optimum(_):
    for (size, prior, death), best in OPTIMA.items():
        settings = "--set", f"pit_prior={prior}", "--set", f"death_score={death}"
        label = f"{size}, prior {prior}, death {death} (optimum {best:.2f})"
        tournament(label, "--exact", "--size", size, *settings)
    tournament("4x4, prior 0.2, death -1000", "--exact", "-a", "cautious", "-a", "textbook")


def wumpuslite(_):
    tournament("wumpuslite (optimum at most 594.44)", "--exact", "--rules", "wumpuslite")


def malmo(_):
    tournament("malmo, final scoring", "--rules", str(MALMO_FINAL), "--count", "2000")


def uci(folder):
    for rules in ("uci-tournament", "uci"):
        for agent in ("reasoner", "cautious"):
            worlds = [folder] if folder else ["--count", "10000"]
            tournament(rules, "--rules", rules, "--agent", agent, *worlds)


if __name__ == "__main__":
    trials = {trial.__name__: trial for trial in (optimum, wumpuslite, malmo, uci)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of: {', '.join(trials)}")
    parser.add_argument("--uci-worlds", help="a course's files, in place of generated worlds")
    args = parser.parse_args()
    if unknown := set(args.trials) - set(trials):
        parser.error(f"unknown trial: {', '.join(sorted(unknown))}")
    for name in args.trials or trials:
        trials[name](args.uci_worlds)
