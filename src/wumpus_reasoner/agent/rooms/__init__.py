"""The player of caves that are graphs.

reasoner   belief: percepts become facts, and questions go to the knowledge base
routes     the routes that are proved safe
homeward   the way back to the start, where it is in doubt
tactics    what to do next
odds       the gambles and shots, and what each is thought to be worth
agent      the loop from percept to action, and its explanation
"""
