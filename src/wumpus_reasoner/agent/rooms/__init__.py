"""The player of caves that are graphs.

reasoner   belief: percepts become facts, and questions go to the knowledge base
tactics    the options in a position, and what each is thought to be worth
agent      the loop from percept to action, and its explanation
"""
