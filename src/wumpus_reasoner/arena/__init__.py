"""Where an agent meets a world.

fitting     loosen the rules that a world breaks, so that no proof has a false premise
episode     `play` one game, and the record of it
filters     whether a world's gold can be reached, or reached without a guess
entrants    an agent from the text that names it
foreign/    other people's agents, in a child process
gym         the Gymnasium environment, with `gym_views` for what it shows
grading/    `grade`: judge a game's moves

tournament  many games, as numbered tasks
exact       an agent's exact mean on a small cave
crews       sharing tasks among local workers
cluster     the same, on Dask
journal     finished tasks on disk, to resume from
standings   means, intervals and endings
"""
