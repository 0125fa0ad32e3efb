"""SVG as a full-colour PNG. Two packages wrap resvg and give the same pixels. The faster has no wheel for 3.15."""

import math
import sys
from collections.abc import Sequence
from functools import lru_cache

if sys.version_info >= (3, 15):
    import resvg_py

    def render(source: str, fonts: Sequence[str], width: int) -> bytes:
        return resvg_py.svg_to_bytes(svg_string=source, width=width, font_files=list(fonts), skip_system_fonts=True)

else:
    import resvg

    def render(source: str, fonts: Sequence[str], width: int) -> bytes:
        tree = resvg.usvg.Tree.from_str(source, _with_fonts(tuple(fonts)))
        own_width, own_height = tree.int_size()
        height = math.ceil(own_height * width / own_width)
        return resvg.render(tree, (width / own_width, 0, 0, 0, height / own_height, 0), bg_size=(width, height))

    @lru_cache(16)
    def _with_fonts(fonts: tuple[str, ...]) -> resvg.usvg.Options:
        options = resvg.usvg.Options.default()
        for font in fonts:
            options.load_font_file(font)
        return options
