import pickle
import random
import subprocess
import sys
import zlib
from collections import Counter
from dataclasses import replace
from io import BytesIO
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from bot.engine.cards import JOKER, SUITS, card_of, pack
from bot.ui.pictures import render
from bot.ui.pictures.cards import CardSize, card_sprite
from bot.ui.pictures.fans import HAND_HEIGHT
from bot.ui.pictures.palette import INDEX, PALETTE, Colour
from bot.ui.pictures.scenes import (
    BoardScene,
    Chair,
    ChartScene,
    Face,
    Finisher,
    Group,
    HandScene,
    PanelScene,
    PodiumScene,
    Series,
    SheetScene,
    Spot,
    Strip,
    StripsScene,
    Tone,
)
from bot.ui.pictures.sprite import WIDTH
from bot.ui.pictures.text import drawable, label, lettering, seat_name

PHONE_WIDTH = 300
WHOLE_PACK = pack(decks=2, jokers=4)
NINES = tuple(Face(card_of(9, suit)) for suit in SUITS)
BACK = Face(None)
PILE = Spot("Pile", NINES)
CHAIRS = (Chair("Ada", 5), Chair("Bo", 7))


def hand(*faces, meld=None, caption=""):
    return HandScene((Group(faces, meld, caption),))


def board(chair=CHAIRS[0], spot=PILE):
    return BoardScene((chair, CHAIRS[1]), (spot,))


def picture(scene, **options):
    return Image.open(BytesIO(render(scene, **options)))


def dealt(rng, count):
    cards = sorted(rng.sample(WHOLE_PACK, count))
    return tuple(Face(card, rng.random() < 0.3, wild=rng.random() < 0.1) for card in cards)


def grouped(rng, faces):
    groups = []
    while faces:
        length = rng.randint(1, 5)
        meld, caption = rng.choice([True, False, None]), rng.choice(["", "Run", "12 points"])
        groups.append(Group(faces[:length], meld, caption))
        faces = faces[length:]
    return tuple(groups)


def appearances(image, patch):
    """How often the patch is in the image, pixel for pixel."""
    pixels, wanted = image.tobytes(), patch.tobytes()
    lines = [wanted[at : at + patch.width] for at in range(0, len(wanted), patch.width)]
    busiest = max(lines, key=lambda line: len(set(line)))
    count, at = 0, -1
    while (at := pixels.find(busiest, at + 1)) >= 0:
        left, top = at % image.width, at // image.width - lines.index(busiest)
        count += image.crop((left, top, left + patch.width, top + patch.height)).tobytes() == wanted
    return count


def index_of(card, size, dimmed, wild):
    """All of a card's rank and suit sign, without its edges."""
    pixels = card_sprite(
        Face(card, wild=wild and size is CardSize.TINY), size, False, dimmed=dimmed, covered=True
    ).pixels
    inside = pixels.crop(
        (4, max(4, size.radius - 3), size.width - 4, min(size.index_height, size.height - 4))
    )
    paper = inside.getpixel((inside.width - 1, inside.height - 1))
    return inside.crop(inside.point(lambda entry: entry != paper).getbbox())


def assert_all_readable(scene, faces):
    image = picture(scene)
    any_playable = any(face.playable for face in faces)
    wanted = Counter((face.card, any_playable and not face.playable, face.wild) for face in faces)
    assert any(
        all(
            appearances(image, index_of(card, size, *marks)) >= copies
            for (card, *marks), copies in wanted.items()
        )
        for size in CardSize
    )


def clearly_different_pixels(one, other):
    """Between two scenes, seen in greyscale on a phone."""
    greys = [picture(scene).convert("L") for scene in (one, other)]
    size = (PHONE_WIDTH, greys[0].height * PHONE_WIDTH // WIDTH)
    return sum(ImageChops.difference(*(grey.resize(size) for grey in greys)).histogram()[48:])


def has_bare_sides(image):
    sides = [image.crop((x, 0, x + 1, image.height)) for x in (0, WIDTH - 1)]
    grounds = {INDEX[Colour.FELT], INDEX[Colour.SHADE], INDEX[Colour.LINE]}
    return all(set(side.tobytes()) <= grounds for side in sides)


@pytest.mark.parametrize("count", range(len(WHOLE_PACK) + 1))
def test_every_index_shows_in_a_hand_of_any_size(count):
    faces = dealt(random.Random(count), count)
    assert_all_readable(hand(*faces), faces)
    image = picture(hand(*faces))
    assert image.width == WIDTH
    assert image.height == HAND_HEIGHT or (count > 70 and image.height <= WIDTH * 0.55)


@pytest.mark.parametrize("count", [1, 4, 10, 11, 25, 52])
def test_every_index_shows_among_groups_and_captions(count):
    rng = random.Random(count)
    faces = dealt(rng, count)
    groups = grouped(rng, faces)
    assert_all_readable(HandScene(groups), faces)
    for title in ("Ada", "A title that is too long to go beside the cards"):
        assert_all_readable(StripsScene((Strip(title, groups, "+12"),)), faces)


@pytest.mark.parametrize(("spots", "badge"), list(product([1, 2, 3], ["", "4 × 10"])))
def test_neither_a_badge_nor_a_neighbour_hides_a_revealed_card(spots, badge):
    faces = tuple(Face(card, false=card % 2 == 0) for card in pack()[: 4 * spots])
    heaps = tuple(Spot("Shown", faces[at : at + 4], badge) for at in range(0, len(faces), 4))
    assert_all_readable(BoardScene(CHAIRS, heaps), faces)


def test_eleven_cards_take_at_most_15_kb():
    rng = random.Random(0)
    for _ in range(50):
        faces = dealt(rng, 11)
        assert len(render(hand(*faces))) <= 15_000
        assert len(render(HandScene(grouped(rng, faces)))) <= 15_000


def test_a_hand_is_as_high_on_turn_as_off_it():
    on_turn = hand(replace(NINES[0], playable=True), *NINES[1:])
    assert picture(on_turn).size == picture(hand(*NINES)).size == picture(hand()).size


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_board_keeps_its_size_and_shows_every_chair(seats):
    quiet = BoardScene((Chair("Ada", 1),) * seats, (Spot(""),))
    busy = BoardScene(
        tuple(Chair("W" * 80, 108, "away", seat == 0, seat == 1) for seat in range(seats)),
        (Spot("Stock", (BACK,) * 4, "104"), Spot("Long " * 30, NINES, "4 × 10"), Spot("Pile")),
    )
    assert picture(quiet).size == picture(busy).size
    assert picture(busy).height <= WIDTH * 0.55
    assert has_bare_sides(picture(busy))
    assert appearances(picture(quiet), label("Ada", 28, Colour.PAPER, Colour.SHADE).pixels) == seats


MARKS = {
    "just drawn": (hand(*NINES), hand(replace(NINES[0], fresh=True), *NINES[1:])),
    "playable": (hand(*NINES), hand(replace(NINES[0], playable=True), *NINES[1:])),
    "wild": (hand(*NINES), hand(replace(NINES[0], wild=True), *NINES[1:])),
    "meld": (hand(*NINES, caption="Set"), hand(*NINES, meld=True, caption="Set")),
    "no meld": (hand(*NINES, caption="Set"), hand(*NINES, meld=False, caption="Set")),
    "meld or not": (hand(*NINES, meld=True), hand(*NINES, meld=False)),
    "groups": (hand(*NINES), HandScene((Group(NINES[:2]), Group(NINES[2:])))),
    "false": (board(), board(spot=Spot("Pile", (replace(NINES[0], false=True), *NINES[1:])))),
    "badge": (board(spot=Spot("", (BACK,), "2 × 9")), board(spot=Spot("", (BACK,), "3 × K"))),
    "turn": (board(), board(Chair("Ada", 5, on_turn=True))),
    "out": (board(Chair("Ada", 0)), board(Chair("Ada", 0, out=True))),
    "hand size": (board(), board(Chair("Ada", 14))),
    "note": (board(), board(Chair("Ada", 5, "away"))),
    "alarm": (board(Chair("Ada", 1, "Last")), board(Chair("Ada", 1, "Last", alarm=True))),
    "gauge": (board(Chair("Ada", 5, gauge=(11, 51))), board(Chair("Ada", 5, gauge=(11, 501)))),
    "verdict": tuple(board(spot=Spot("Bo", NINES, "", tone)) for tone in (Tone.GOOD, Tone.BAD)),
    "burn": (board(spot=Spot("Bo")), board(spot=Spot("Bo", tone=Tone.BURNING))),
}


@pytest.mark.parametrize("mark", MARKS)
def test_marks_show_in_greyscale_on_a_phone(mark):
    assert clearly_different_pixels(*MARKS[mark]) >= 40


def test_suits_differ_in_greyscale_on_a_phone():
    for one, other in combinations(NINES, 2):
        assert clearly_different_pixels(hand(one), hand(other)) >= 40


def test_suits_have_four_colours_or_two():
    def inks(**options):
        shown = {
            colour for _, colour in picture(hand(*NINES), **options).convert("RGB").getcolors()
        }
        suits = (Colour.BLACK, Colour.RED, Colour.BLUE, Colour.GREEN)
        return {ink for ink in suits if ink.value in shown}

    assert len(inks()) == 4
    assert inks(two_colours=True) == {Colour.BLACK, Colour.RED}


def test_the_palette_fits_in_a_byte():
    assert len(PALETTE) <= 3 * 256


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Äijä Öberg", "Äijä Öberg"),
        ("Дмитрий", "Дмитрий"),
        ("Ελένη", "Ελένη"),
        ("Nguye\u0302\u0303n", "Nguyễn"),
        ("𝓕𝓪𝓷𝓬𝔂 Ｗｉｄｅ", "Fancy Wide"),
        ("Z" + "\u0336\u0489" * 40 + "ed", "Zed"),
        ("two\nlines\tapart", "two lines apart"),
        ("\u202eAda\u200b\x00\ud800", "Ada"),
        ("😀 Bo 😀", "Bo"),
        ("田中 · Tanaka", "Tanaka"),
        (":-)", ":-)"),
        ("田中太郎", "TianZhongTaiLang"),
        ("김민수_7", "GimMinSu 7"),
        ("محمد", "mhmd"),
        ("שרה", "srh"),
        ("प्रिया", "priya"),
        ("🦊", "fox"),
        ("\u3164\u2800", "Player 1"),
        ("", "Player 1"),
    ],
)
def test_a_name_keeps_what_can_be_drawn_well(name, shown):
    assert seat_name(name, 1) == shown
    assert render(board(Chair(name, 5))) == render(board(Chair(shown, 5)))
    titled = [StripsScene((Strip(title, (Group(NINES),), seat=1),)) for title in (name, shown)]
    assert render(titled[0]) == render(titled[1])


def test_no_character_becomes_a_box_or_a_blank():
    box = lettering("田", 22).tobytes()
    sample = [*range(0x3000), *range(0x3000, sys.maxunicode, 211)]
    kept = set("".join(drawable(chr(code)) for code in sample)) - {" "}
    assert kept >= set("Aä→✓✗×·–’…♣♦♥♠")
    for character in kept:
        mask = lettering(character, 22)
        assert mask.getbbox(), ascii(character)
        assert mask.tobytes() != box, ascii(character)


def test_a_long_name_is_cut_and_leaves_the_next_chair_alone():
    changed = ImageChops.difference(picture(board()), picture(board(Chair("W" * 5000, 5))))
    assert changed.getbbox()[2] < WIDTH // 2


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=300), st.integers(20, 400))
def test_any_text_stays_inside_the_picture(text, room):
    assert label(text, 28, Colour.PAPER, Colour.FELT, room).width <= room
    groups = (Group(NINES, False, text),)
    for scene in (
        HandScene(groups),
        BoardScene((Chair(text, 3, text),) * 4, (Spot(text, NINES, text),) * 2),
        StripsScene((Strip(text, groups, text),)),
        SheetScene((Strip(text, groups, text, 1),), 2, text, text),
        PodiumScene(tuple(Finisher(text, n, n, text, -n) for n in range(1, 7)), text, text),
    ):
        assert has_bare_sides(picture(scene))


def line_box(ratings):
    """Where the first series is drawn, below the legend."""
    image = picture(ChartScene((Series("Game", tuple(ratings)),)))
    plot = image.crop((0, 56, WIDTH, image.height))
    return plot, plot.point(lambda entry: entry == INDEX[Colour.GOLD]).getbbox()


@pytest.mark.parametrize(
    "ratings", [[1000], [1000] * 100, [990, 1010], [-40, 3000, 0], range(1000, 1700, 7)]
)
def test_a_chart_holds_its_whole_line(ratings):
    plot, (left, top, right, bottom) = line_box(ratings)
    assert 0 < left < right < plot.width
    assert 0 < top < bottom < plot.height
    assert (right - left > WIDTH * 0.7) == (len(ratings) > 1)


def test_a_rising_rating_rises_between_labelled_axes():
    plot, (left, top, right, bottom) = line_box([900, 1000, 1100])
    gold = INDEX[Colour.GOLD]
    assert plot.getpixel((left + 9, bottom - 9)) == plot.getpixel((right - 9, top + 9)) == gold
    for text in ("Rating", "Game", "900", "1,000", "1,100", "0", "2"):
        assert appearances(plot, label(text, 24, Colour.MIST, Colour.SHADE).pixels), text


def test_a_chart_of_the_latest_games_numbers_them_truly():
    chart = picture(ChartScene((Series("Game", (900, 1000, 1100), first=37),)))
    labels = {n: label(str(n), 24, Colour.MIST, Colour.SHADE).pixels for n in range(36, 41)}
    assert [n for n in labels if appearances(chart, labels[n])] == [37, 38, 39]


@pytest.mark.parametrize(
    "scene",
    [HandScene(()), BoardScene((), ()), StripsScene(()), ChartScene((Series("New", ()),))],
)
def test_an_empty_scene_is_still_a_picture(scene):
    assert picture(scene).width == WIDTH


def test_a_scene_gives_the_same_bytes_in_a_fresh_process():
    scenes = (
        hand(Face(JOKER, playable=True, wild=True), *NINES, meld=True),
        board(spot=Spot("Stock", (BACK,), "9")),
        StripsScene((Strip("Ada", (Group(NINES),), seat=1),)),
        ChartScene((Series("One", (1000, 1020)), Series("Two", (990,)))),
    )
    program = (
        "import pickle, sys; from bot.ui.pictures import render;"
        f"sys.stdout.buffer.write(b''.join(map(render, pickle.loads({pickle.dumps(scenes)!r}))))"
    )
    root = Path(__file__).parents[2]
    fresh = subprocess.run(
        [sys.executable, "-c", program], cwd=root, capture_output=True, check=True
    )
    assert fresh.stdout == b"".join(map(render, scenes))


@pytest.mark.parametrize("count", [0, 7, 30, 108])
def test_a_panel_is_a_sound_png_of_the_board_above_the_hand(count):
    parts = (board(), hand(*dealt(random.Random(count), count)))
    png = render(PanelScene(*parts))
    Image.open(BytesIO(png)).verify()
    # Pillow checks each chunk's sum, but only zlib checks the stream's.
    zlib.decompress(png[png.index(b"IDAT") + 4 : png.rindex(b"IEND") - 8])
    assert picture(PanelScene(*parts)).tobytes() == b"".join(picture(p).tobytes() for p in parts)


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_score_sheet_is_as_high_as_the_board_and_shows_every_card(seats):
    cards = random.Random(seats).sample(pack(), 10)
    groups = tuple(Group(tuple(map(Face, cards[at : at + 3])), True) for at in (0, 3, 6, 9))
    sheet = SheetScene(tuple(Strip("Ada", groups, "+1 = 2", n + 1) for n in range(seats)), seats)
    assert picture(sheet).size == picture(BoardScene(CHAIRS[:1] * seats, ())).size
    assert_all_readable(sheet, tuple(map(Face, cards)) * seats)


def test_a_card_just_drawn_dims_no_other():
    faces = (replace(NINES[0], fresh=True), *NINES[1:])
    assert_all_readable(hand(*faces), faces)
