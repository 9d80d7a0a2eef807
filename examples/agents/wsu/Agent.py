from wumpus_reasoner.courses import WsuAgent


class Agent(WsuAgent):
    rules = "wsu"
