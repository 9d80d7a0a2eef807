"""The game as data.

grid, actions     cells, headings, actions and percepts
ruleset, values   `RuleSet`, and the checks on what people type into one
loading, presets  rule sets from TOML files
moves             what an action costs and where it leads, for the simulator and the agent alike
axioms            the rules as named first-order sentences: the only source of inference
"""
