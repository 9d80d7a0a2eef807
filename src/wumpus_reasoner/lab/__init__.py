"""Baselines and learners to measure against logic. Nothing below this layer imports it.

reflex, behaviour, mcts   a state machine, a behaviour tree and a tree search, as agents
training, models          the learners by name, and their saved files
league                    every agent on the same unseen worlds
influence, sweep          influence maps and ISSAMP in Congestion City, weight by weight
stalker, director         a wumpus that hunts a human player, and what paces it
wary, counsel             what that player can prove, and the hints
charts, jobs              the pictures of a league and of a sweep, and what lets them resume
"""
