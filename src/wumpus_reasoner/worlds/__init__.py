"""The hidden truth, which the agent never sees.

world             `World`: where everything really is
simulator         `Game`: one world played under one rule set
generator         seeded worlds, drawn as a rule set says
arrangements      the uniform draw of counted things that may not share cells
reading, formats  worlds from files, with one module for each format
"""
