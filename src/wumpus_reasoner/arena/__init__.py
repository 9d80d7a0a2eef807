"""Where an agent meets a world.

fitting  loosen the rules that a world breaks, so that no proof has a false premise
episode  `play` one game, and the record of it
"""
