"""The commands for a person who plays: `rules`, `play` and `serve`.

briefing    a rule set in a few sentences
expedition  one game, with hints on request
orders      what a player can type
fog         the map of what was sensed
"""
