"""The player. It sees only percepts, and never imports `worlds`.

reasoner, hidden_size   belief: percepts become facts, and questions go to the knowledge base
portrait, symbolic      that belief as a picture, and as a formula in the pit prior
situation               where the agent is and what it holds, worked out from its own actions
belief, listener        the reasoner as the agent uses it: told late, and lent between games
planner                 cheapest routes over (cell, heading), through proved-safe cells
policy, options, stakes what to do next, by expected score
endgame                 the exact value of each option, in a small position
weighing, lookahead     estimates of those values elsewhere, by playing on in drawn caves
futures, flood          those caves as bits, and a plain rule that plays them all at once
agent, memo             the loop from percept to action, and decisions shared between games
rivals, roster          the cautious and textbook agents, and all the agents by name
patrols/                all of the above that differs when the wumpus walks a route
turns                   why it acted, in words and as JSON
"""
