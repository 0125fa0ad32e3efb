"""Painting a scene. This is slow, so call it off the event loop."""

import io

from PIL import Image, ImageDraw

from bot.drawing.lettering import Lettering
from rulesets.kernel import Arrow, Box, Disc, Label, Polygon, Scene
from rulesets.kernel.display.markup import Names, plain

# Pillow does not smooth shapes' edges, so they are drawn large and reduced.
_SCALE = 2
# A whole map at that scale would take 60 MB, so it is drawn a strip at a time.
_STRIP = 600


def paint(scene: Scene, names: Names, lettering: Lettering | None = None) -> bytes:
    image = Image.new("RGB", (scene.width, scene.height))
    painter = _Painter(names, lettering or Lettering())
    for top in range(0, scene.height, _STRIP):
        image.paste(painter.strip(scene, top), (0, top))
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=2)
    return png.getvalue()


def _outline_of(arrow: Arrow) -> Polygon:
    start, end = complex(*arrow.start), complex(*arrow.end)
    length, half = abs(end - start), arrow.width / 2
    neck = max(0.0, length - 5 * half)
    side = [complex(0, half), complex(neck, half), complex(neck, 3.2 * half)]
    flat = [*side, complex(length, 0), *(point.conjugate() for point in reversed(side))]
    placed = (start + point * (end - start) / (length or 1) for point in flat)
    return Polygon([(point.real, point.imag) for point in placed], arrow.fill, arrow.outline, 2.5)


class _Painter:
    _canvas: ImageDraw.ImageDraw

    def __init__(self, names: Names, lettering: Lettering) -> None:
        self._names = names
        self._lettering = lettering
        self._top = 0

    def strip(self, scene: Scene, top: int) -> Image.Image:
        image = Image.new("RGB", (scene.width * _SCALE, min(_STRIP, scene.height - top) * _SCALE), scene.background)
        self._canvas = ImageDraw.Draw(image)
        self._top = top
        for shape in scene.shapes:
            match shape:
                case Box():
                    self.box(shape)
                case Disc():
                    self.disc(shape)
                case Polygon():
                    self.polygon(shape)
                case Arrow():
                    self.polygon(_outline_of(shape))
                case Label():
                    self.label(shape)
        return image.reduce(_SCALE)

    def box(self, box: Box) -> None:
        (x, y), (width, height) = box.corner, box.size
        corners = [self._placed(x, y), self._placed(x + width, y + height)]
        self._canvas.rounded_rectangle(corners, box.radius * _SCALE, box.fill, box.outline, round(box.stroke * _SCALE))

    def disc(self, disc: Disc) -> None:
        self._canvas.circle(
            self._placed(*disc.centre), disc.radius * _SCALE, disc.fill, disc.outline, round(disc.stroke * _SCALE)
        )

    def polygon(self, polygon: Polygon) -> None:
        corners = [self._placed(*corner) for corner in polygon.corners]
        self._canvas.polygon(corners, polygon.fill)
        if polygon.outline:
            # `polygon` draws a thick outline through a mask the size of the whole image, which is far slower.
            self._canvas.line([*corners, *corners[:2]], polygon.outline, round(polygon.stroke * _SCALE), "curve")

    def label(self, label: Label) -> None:
        reach = 2 * label.size * (1 + label.text.count("\n"))
        if not -reach < label.at[1] - self._top < _STRIP + reach:
            return
        mask, left, top = self._lettering.stencil(label, plain(label.text, self._names), _SCALE)
        x, y = self._placed(*label.at)
        self._canvas.bitmap((x + left, y + top), mask, label.colour)

    def _placed(self, x: float, y: float) -> tuple[int, int]:
        """In whole pixels, since Pillow would round a fraction differently above a strip's top edge."""
        return int(x * _SCALE), int(y * _SCALE) - self._top * _SCALE
