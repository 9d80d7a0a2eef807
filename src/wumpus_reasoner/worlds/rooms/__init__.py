"""The hidden truth of caves that are graphs.

world      `RoomWorld`: the map, and where everything starts
simulator  `RoomGame`: one such world played under one rule set, with seeded luck
generator  seeded maps and hazards, drawn as a rule set says
notation   a cave's lines in the native file format
"""
