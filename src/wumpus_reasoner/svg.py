"""A `Picture` as SVG with no script, for a notebook.

Colour only repeats what the letters and figures say. Safe is blue and risk is orange, which stay
apart under colour blindness, and risk grows darker as well.
"""

from collections.abc import Iterator
from html import escape

from wumpus_reasoner.drawing import BLANK, Window, _marks, _risk, captions, window_on
from wumpus_reasoner.picture import Picture, Tile
from wumpus_reasoner.text import chance_in_words

CELL, MARGIN, LINE, LETTER = 56, 28, 16, 7
WIDEST = 900
COLUMNS = 32 * 7 + 5
"""As text is cropped at this width: to 32 cells a side, which keeps a notebook's file small."""
PLAIN, SAFE, GOLD = "#ffffff", "#cfe6f7", "#f7efa1"
LEAST_RISK, MOST_RISK = (255, 245, 230), (224, 110, 20)


def as_svg(picture: Picture) -> str:
    window = window_on(picture, COLUMNS, picture.agent or _a_visited_cell(picture))
    across, down = len(window.xs) * CELL, len(window.ys) * CELL
    width = max(across + 2 * MARGIN, 280)
    key = captions([picture], window, (width - MARGIN) // LETTER)
    key = [line.replace("A wider terminal shows more.", "").strip() for line in key]
    top = down + MARGIN + LINE
    height = top + LINE * len(key)
    scale = min(1, WIDEST / width)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img" '
        f'aria-label="A {picture.width}x{picture.height} cave" font-family="sans-serif" '
        'font-size="12" fill="#1a1a1a" text-anchor="middle">',
        # Its own background keeps it legible under a dark theme.
        f'<rect width="{width}" height="{height}" fill="{PLAIN}"/>',
        *_grid(picture, window),
        *(
            _text(MARGIN, top + LINE * row, line, 'text-anchor="start" xml:space="preserve"')
            for row, line in enumerate(key)
        ),
    ]
    return "\n".join([*parts, "</svg>"])


def _a_visited_cell(picture: Picture) -> tuple[int, int] | None:
    return next((cell for cell, tile in picture.tiles.items() if "visited" in tile.marks), None)


def _grid(picture: Picture, window: Window) -> Iterator[str]:
    half, gap = CELL // 2, 4
    for column, x in enumerate(window.xs):
        yield _text(MARGIN + column * CELL + half, gap + len(window.ys) * CELL + LINE, str(x))
    for row, y in enumerate(reversed(window.ys)):
        top = gap + row * CELL
        yield _text(MARGIN // 2, top + half + gap, str(y))
        for column, x in enumerate(window.xs):
            left, tile = MARGIN + column * CELL, picture.tiles.get((x, y), BLANK)
            marks, risk = _marks(picture, (x, y)).text, _risk(tile).text
            middle, shift = top + half + gap, 9 * bool(marks and risk)
            yield (
                f'<g><title>({x},{y}){_described(tile)}</title><rect x="{left}" y="{top}" '
                f'width="{CELL}" height="{CELL}" fill="{_fill(tile)}" stroke="#777"/>'
                + _text(left + half, middle - shift, marks, 'font-weight="bold" font-size="14"')
                + _text(left + half, middle + shift, risk)
                + "</g>"
            )


def _described(tile: Tile) -> str:
    chances = (f"{name} {chance_in_words(value)}" for name, value in (tile.chances or {}).items())
    return "".join(f"\n{line}" for line in [", ".join(sorted(tile.marks)), *chances] if line)


def _fill(tile: Tile) -> str:
    if "safe" in tile.marks:
        return SAFE
    risk = 1 if tile.marks & {"pit", "wumpus"} else tile.chances["risk"] if tile.chances else None
    if risk is None:
        return GOLD if "gold" in tile.marks else PLAIN
    levels = zip(LEAST_RISK, MOST_RISK, strict=True)
    return "#" + "".join(f"{round(low + (high - low) * risk):02x}" for low, high in levels)


def _text(x: int, y: int, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>' if text else ""
