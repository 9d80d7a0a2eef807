"""The page behind `wumpus serve`, and saved replays. Only `app` and `server` need the extra.

schema                     the routes, and every request and response
app, server, workers       HTTP, the socket, and the processes that do the reasoning
positions, timeline        from a request to a game and its reasoner, with a cache
boards, views, advice, why the answers
files                      worlds to and from text
replay                     one game as a self-contained page
static                     the page itself
"""
