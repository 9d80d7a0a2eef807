"""Judge a game's moves by what its player could have known.

findings   what a review holds, as text and as JSON
appraisal  the value of a move, beside the best one
judge      which moves are blunders, and why
review     `grade`: replay a game past the judge
"""
