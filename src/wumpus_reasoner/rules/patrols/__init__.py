"""A wumpus that walks a fixed route on a grid, one step after each action of the player.

routes      what a route is, the named families, and every way to walk the allowed ones
axioms      what changes in the rules' logic
language    the clock, the relations through which those axioms speak of it, and their English
"""
