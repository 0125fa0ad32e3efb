"""Scenes as SVG and as pixels."""

import io
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.drawing import fonts
from bot.drawing.legibility import faults_in
from bot.drawing.svg import svg_of
from bot.drawing.typesetting import Letters, typeset
from bot.drawing.worker import png_of
from bot.tables.core import catalog
from rulesets.kernel import Arrow, Box, Disc, Group, Label, Polygon, Scene, Stamp, draw, icons, theme, who
from rulesets.kernel.display import metrics
from rulesets.kernel.display.icon import every_icon
from rulesets.kernel.display.markup import literal

WHITE, BLACK = "#ffffff", "#000000"


def scene_of(*shapes, height=100):
    return Scene(400, height, BLACK, shapes, "A test.")


def pixels(scene, names=()):
    svg = svg_of(scene, names)
    return Image.open(io.BytesIO(png_of(svg.source, [str(font) for font in svg.fonts], scene.width))).convert("RGB")


def words(line):
    return "".join(piece.text for piece in line.pieces if isinstance(piece, Letters))


@pytest.fixture
def no_host_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "_hosts_fonts", list)
    fonts.font_for.cache_clear()
    yield
    fonts.font_for.cache_clear()


def test_the_released_shapes_are_drawn_where_they_say():
    image = pixels(
        scene_of(
            Box((10, 10), (30, 30), "#ff0000"),
            Disc((80, 25), 15, "#00ff00"),
            Polygon([(110, 10), (150, 10), (130, 40)], "#0000ff"),
            Arrow((170, 25), (260, 25), WHITE, 8),
        )
    )
    seen = [image.getpixel(point) for point in ((25, 25), (80, 25), (130, 18), (200, 25), (300, 25))]
    colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)]
    assert seen == [pytest.approx(colour, abs=3) for colour in colours]


@given(st.text(max_size=32))
def test_any_name_is_only_ever_text(name):
    source = svg_of(scene_of(Label((0, 50), who(0), 14, WHITE, 100)), [literal(name)]).source
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(source).iter()}
    assert tags <= {"svg", "defs", "rect", "text", "g", "path", "use"}


def test_markup_in_a_name_is_drawn_as_typed():
    name = '</text><image href="x"/>'
    source = svg_of(scene_of(Label((0, 50), who(0), 12, WHITE, 300)), [name]).source
    assert "".join(ElementTree.fromstring(source).itertext()) == name


@pytest.mark.usefixtures("no_host_fonts")
@pytest.mark.parametrize("name", ["李小龙", "さくら", "김민준", "สมชาย", "🚀🎲", "x李小龙"])
def test_a_name_that_no_font_has_becomes_the_seats_emblem_and_number(name):
    line = typeset(Label((0, 0), who(2), 12, WHITE, 100), ["", "", name])
    assert (line.pieces[0], words(line)) == (icons.DIAMOND, "P3")


@pytest.mark.usefixtures("no_host_fonts")
@pytest.mark.parametrize(("name", "drawn"), [("محمد علي",) * 2, ("Жук",) * 2, ("😀",) * 2, ("Dee 🚀", "Dee")])
def test_a_name_that_a_font_has_is_drawn_with_it(name, drawn):
    label = Label((10, 50), who(0), 20, WHITE, 300)
    line = typeset(label, [name])
    assert words(line) == drawn
    assert all(ord(letter) in piece.font.advances for piece in line.pieces for letter in piece.text)
    assert pixels(scene_of(label), [name]).getbbox()


@given(st.text("Wil .é→", min_size=1, max_size=60), st.integers(30, 380), st.sampled_from([400, 600, 700, 900]))
def test_a_label_never_outgrows_its_width_or_falls_under_ten_pixels(text, width, weight):
    line = typeset(Label((0, 0), f"{text} {who(0)}", 14, WHITE, width, weight=weight), ["W" * 32])
    assert line.width <= width + 0.1
    assert line.size >= 10


def test_a_name_is_shortened_before_anything_else_is_cut():
    line = typeset(Label((0, 0), f"{who(0)} owes 3", 12, WHITE, 90), ["Bartholomew the Third of Canopus"])
    assert (words(line).startswith("Bart"), words(line).endswith("… owes 3"), line.cut) == (True, True, False)


@pytest.mark.parametrize("weight", [400, 600, 700, 900])
def test_the_kernel_measures_text_as_it_is_drawn(weight):
    for character in metrics.CHARACTERS:
        advance = fonts.font_for(character, weight).advances[ord(character)]
        assert draw.text_width(character, 1, weight) == pytest.approx(advance)
    label = Label((10, 50), "Mecatol Rex 85%", 30, WHITE, 380, weight=weight)
    left, _, right, _ = pixels(scene_of(label)).getbbox()
    assert right - left == pytest.approx(draw.text_width(label.text, 30, weight), rel=0.05)


def test_every_icon_has_the_size_that_it_claims():
    catalog.installed()
    for icon in every_icon():
        left, top, right, bottom = pixels(scene_of(Stamp(icon, (200, 50), 32, WHITE))).getbbox()
        reach = max(200 - left, right - 200), max(50 - top, bottom - 50)
        assert reach == pytest.approx(icon.size, abs=2.5), icon.name


def test_the_emblems_differ_in_outline_alone():
    inks = [pixels(scene_of(Stamp(emblem, (200, 50), 32, WHITE))).convert("1").tobytes() for emblem in icons.EMBLEMS]
    for place, one in enumerate(inks):
        for other in inks[:place]:
            assert (int.from_bytes(one) ^ int.from_bytes(other)).bit_count() > 60


def contrast(one, other):
    def luminance(colour):
        red, green, blue = (((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in bytes.fromhex(colour[1:]))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return luminance(one) / luminance(other)


def test_the_theme_has_the_contrast_that_it_promises():
    assert min(contrast(colour, theme.PANEL) for colour in (theme.TEXT, theme.QUIET)) >= 7
    assert min(contrast(colour, theme.GROUND) for colour in theme.SEAT_COLOURS) >= 4.5


SOUND = Label((10, 50), "Mecatol Rex", 12, WHITE, 100)
UNREADABLE = {
    "small": [Label((10, 50), "Mecatol Rex", 9, WHITE, 100)],
    "cut short": [Label((10, 50), "Mecatol Rex", 12, WHITE, 30)],
    "off the edge": [Group([SOUND], (370, 0))],
    "half cropped": [Group([SOUND], crop=(40, 100))],
    "under other text": [SOUND, Group([SOUND], (20, 4))],
    "under an icon": [SOUND, Stamp(icons.COIN, (30, 50))],
    "under a plate": [SOUND, Box((30, 40), (50, 20), WHITE)],
}


@pytest.mark.parametrize("fault", UNREADABLE)
def test_what_a_phone_could_not_read_is_found(fault):
    assert len(faults_in(scene_of(*UNREADABLE[fault]), [])) == 1


def test_a_sound_scene_has_no_faults_until_it_is_too_tall():
    shapes = [Box((0, 40), (100, 20), WHITE), SOUND, Stamp(icons.COIN, (90, 50)), Group([SOUND], crop=(5, 5))]
    assert faults_in(scene_of(*shapes), []) == []
    assert len(faults_in(scene_of(*shapes, height=1201), [])) == 1
