"""What a WSU agent returns."""

GOFORWARD, TURNLEFT, TURNRIGHT, GRAB, SHOOT, CLIMB = range(6)
