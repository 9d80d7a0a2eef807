"""The page behind `wumpus serve`, and saved replays. Only `app` and `server` need the extra.

schema/                 the routes, and every request and response
server, app, workers    the socket, HTTP, and the processes that do the reasoning
bounds, replies         what a request may ask for, and an answer or error as JSON
positions, timeline     from a request to a game and its reasoner, with a cache
views, why, advice      the answers about a position
catalogue, files        the presets, and worlds to and from text
boards, controls        cells and moves as the page knows them
rooms/, stalking        caves that are graphs, and the stalker
explaining              explanations, with the cells to light
replay, bundle          one game as a self-contained page
static/                 the page itself
"""
