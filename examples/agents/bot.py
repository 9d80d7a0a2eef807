"""A reckless agent that speaks the JSON-lines protocol: wumpus grade "cmd:python bot.py"."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "percept":
        action = "GRAB" if message["glitter"] else "TURN_LEFT" if message["bump"] else "FORWARD"
        print(json.dumps({"action": action}), flush=True)
