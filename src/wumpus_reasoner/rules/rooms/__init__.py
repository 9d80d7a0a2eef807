"""Caves that are graphs: rooms joined by tunnels.

tunnels   the map, from any networkx graph
actions   what a player can do and sense there, and what it costs
chance    where a crooked arrow flies, and where a woken wumpus goes
axioms    the rules as named first-order sentences
chart     what the player knows of the map and of its own deeds, as known relations
filtering chances after many wakes, at the cost of one
language  the predicates, their English, and the theory that the axioms start
"""
