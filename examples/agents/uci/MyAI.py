from wumpus_reasoner.courses import UciAgent


class MyAI(UciAgent):
    rules = "uci"
