"""The hidden truth, which the agent never sees.

world             `World`: where everything really is
simulator         `Game`: one world played under one rule set
generator         seeded worlds, drawn as a rule set says
arrangements      the uniform draw of counted things that may not share cells
reading, writing  worlds from files and to files
rooms             the same for caves that are graphs
formats           one module for each file format
"""
