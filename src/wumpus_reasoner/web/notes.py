"""What a view may say about its own shortcomings."""

LOOSENED = "The rules were loosened to fit this world. Reveal the cave to see how."
NO_PATROL = "the page cannot follow a patrolling wumpus; try 'wumpus play' or 'wumpus run'"
TOO_COSTLY = "The chances are too tangled to count within the work limit. The proofs still hold."
