"""Baselines and learners to measure against logic. Nothing below this layer imports it.

reflex, behaviour, mcts          a state machine, a behaviour tree and a tree search, as agents
training, models                 the learners by name, and their saved files
supervised, genetic, qlearning   the three ways to learn; each gives one of the `policies`
features, classroom              what a learner sees, and the cave as a game to learn
hotdog, snake                    the warm-up games
league                           every agent on the same unseen worlds
influence, sweep                 influence maps and ISSAMP in Congestion City, weight by weight
stalker, director                a wumpus that hunts a human player, and what paces it
wary, counsel                    what that player can prove, and the hints
curves, charts, jobs             the pictures, and what lets a league or a sweep resume
"""
