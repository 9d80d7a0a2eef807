"""A page of static/ as one file, with all that it refers to inlined as data: URLs."""

import json
import re
from base64 import b64encode
from pathlib import Path

STATIC = Path(__file__).resolve().with_name("static")
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src data:; img-src data: blob:"
)
PLACEHOLDER = re.compile(r'<script\b[^>]*\bid="game"[^>]*>.*?</script>', re.S)
IN_HTML = re.compile(r'\b((?:src|href)=")([\w./-]+\.(?:js|css|svg|png))(?=")')
IN_CSS = re.compile(r"""(url\(["']?|@import\s+["'])([\w./-]+\.(?:css|svg|png))(?=["')])""")
IN_MODULE = re.compile(r"""(\b(?:from|import)\s*\(?["'])(\.\.?/[\w./-]+\.js)(?=["'])""")


def bundled(page: Path, game: str) -> str:
    """`game` is JSON text, which the page finds in the element whose id is "game"."""
    modules: dict[str, str] = {}

    def module_name(path: Path) -> str:
        """A data: URL cannot import by relative path, so modules go by name in an import map."""
        name = f"static/{path.relative_to(page.parent).as_posix()}"
        if name not in modules:
            modules[name] = ""  # in case it is imported in a circle
            modules[name] = data_url(path)
        return name

    def rewritten(path: Path, pattern: re.Pattern[str]) -> str:
        refer = module_name if pattern is IN_MODULE else data_url
        text = path.read_text(encoding="utf-8")
        return pattern.sub(lambda found: found[1] + refer((path.parent / found[2]).resolve()), text)

    def data_url(path: Path) -> str:
        pattern = {".js": IN_MODULE, ".css": IN_CSS}.get(path.suffix)
        content = rewritten(path, pattern).encode() if pattern else path.read_bytes()
        return f"data:{TYPES[path.suffix]};charset=utf-8;base64,{b64encode(content).decode()}"

    html = PLACEHOLDER.sub("", rewritten(page, IN_HTML))
    # Both of these count only for what comes after them.
    opening = (
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>\n'
    )
    html = re.sub(r"(?=<link\b|<script\b)", lambda _: opening, html, count=1)
    # With no "<" in it, no text of a user's can close the element or open a comment.
    data = game.replace("<", "\\u003c")
    return html.replace(
        "</body>", f'<script type="application/json" id="game">{data}</script>\n</body>'
    )
