"""The player. It sees only percepts, and never imports `worlds`.

reasoner, hidden_size   belief: percepts become facts, and questions go to the knowledge base
portrait, symbolic      that belief as a picture, and as a formula in the pit prior
situation               where the agent is and what it holds, worked out from its own actions
planner                 cheapest routes over (cell, heading), through proved-safe cells
agent, roster           the loop from percept to action, and the agents by name
turns                   why it acted, in words and as JSON
"""
