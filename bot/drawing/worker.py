"""The process that turns SVG into PNG. resvg holds Python's lock for a whole picture, so it cannot share the bot's.

It reads pickled jobs from standard input, and ends when that closes, so it cannot outlive the bot.
"""

import io
import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress

from PIL import Image

from bot.drawing.rendering import render


def png_of(source: str, fonts: Sequence[str], width: int) -> bytes:
    """256 colours look the same as full colour in flat art, at a third of the size."""
    full = render(source, fonts, width)
    image = Image.open(io.BytesIO(full))
    if image.crop((0, 0, 1, 1)).getchannel("A").tobytes() != b"\xff":
        # An emoji has no background, and is small as it is.
        return full
    png = io.BytesIO()
    image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=3)
    return png.getvalue()


def main() -> None:
    if hasattr(os, "nice"):
        # Moves come before pictures.
        os.nice(5)
    with suppress(EOFError):
        while True:
            pickle.dump(png_of(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
