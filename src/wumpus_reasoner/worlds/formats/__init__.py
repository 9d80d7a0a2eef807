"""World files. `worlds.reading.FORMATS` lists the formats.

source  a file's lines, and the checks that every reader shares
uci     UC Irvine CS171: bare numbers, zero-based
wsu     L. Holder's simulator: size, wumpus, gold and pit lines
"""
