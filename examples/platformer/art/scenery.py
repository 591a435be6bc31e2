#!/usr/bin/env python3
"""Makes the tileset's image, and the pictures that the maps have behind them."""
import math
import random

from figures import ASSETS, box, disc, drawn
from pictures import PALETTE, colour, moved, outlined, write_sheet

CELL = 16
WIDTH = 320
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
# From the top down: the crust's light, middle and dark, and the earth's light, middle and dark.
TURF = [colour(digits) for digits in "b4e26e 7cc050 3f8448 b07850 8c5a3e 633c33".split()]
ROCK = [colour(digits) for digits in "a8b4dc 7882b4 50558a 4c4a78 3a3760 292548".split()]


def earth(shades, depth_at):
    """`depth_at` gives how far a pixel lies below the surface."""
    chance = random.Random(3)
    stones = [(chance.randrange(CELL), chance.randrange(CELL)) for _ in range(4)]
    picture = {}
    for x, y in box(0, 0, CELL, CELL, "k"):
        depth, crust = depth_at(x, y), 4 + (x % 8 in (1, 2, 5)) + (x % 8 == 2)
        shade = 3 if (x, y) in stones or (x - 1, y) in stones else 5 if (x - 1, y - 1) in stones else 4
        if depth <= crust + 1:
            shade = 0 if depth < 2 else 1 if depth < crust else 2 if depth == crust else 5
        if depth >= 0:
            picture[x, y] = shades[shade] if depth else PALETTE["k"]
    return picture


def block(shades, bare):
    """A tile whose sides in `bare` meet the air."""
    picture = earth(shades, lambda x, y: y if bare & UP else CELL)
    for x, y in list(picture):
        gaps = [gap for side, gap in [(UP, y), (RIGHT, 15 - x), (DOWN, 15 - y), (LEFT, x)] if bare & side]
        gaps = sorted(gaps + [CELL, CELL])
        if gaps[0] + gaps[1] < 2:
            del picture[x, y]
        elif gaps[0] == 0 or gaps[0] + gaps[1] == 2:
            picture[x, y] = PALETTE["k"]
        elif gaps[0] == 1 and picture[x, y] in shades[3:]:
            picture[x, y] = shades[5]
    return picture


def water(phase):
    crests = [5 + round(1.2 * math.sin((x / CELL + phase / 4) * math.tau)) for x in range(CELL)]
    return {(x, y): colour("dff2ff") if y == crest else colour("3f9fd0", 225)
            for x, crest in enumerate(crests) for y in range(crest, CELL)}


def fittings():
    plank = box(0, 0, 16, 6, "k") | box(0, 1, 16, 4, "b") | box(0, 1, 16, 1, "t") | box(15, 1, 1, 4, "B")
    ladder = box(2, 0, 3, 16, "B") | box(11, 0, 3, 16, "B") | box(3, 0, 1, 16, "t") | box(12, 0, 1, 16, "t")
    for y in (1, 9):
        ladder |= box(4, y, 8, 1, "t") | box(4, y + 1, 8, 1, "B")
    spikes = outlined({(x, y): PALETTE["w" if x % 8 < 4 else "g"] for x in range(16) for y in range(8, 16)
                       if abs(x % 8 - 3.5) < (y - 7) * 0.42 + 0.2})
    slopes = [earth(TURF, depth_at) for depth_at in
              (lambda x, y: x + y - 15, lambda x, y: x + y + 1, lambda x, y: y - x, lambda x, y: y - x + 16)]
    deep = {at: colour("3f9fd0", 225) for at in box(0, 0, CELL, CELL, "k")}
    return [*slopes, plank, ladder, spikes, deep, *map(water, range(4))]


def ornaments():
    plants = [drawn("plants", number, 2, 8) for number in range(4)]
    torches = [drawn("torch", number, 5, 4) for number in range(3)]
    bush = disc(5, 14, 5, "E") | disc(11, 13, 5, "E") | disc(10, 11, 2.5, "e") | disc(4, 12, 2, "e")
    drips = {(x, y): ROCK[4 + (x % 8 > 3)] for x in range(16) for y in range(13)
             if abs(x % 8 - 3.5) < 4 - y * (0.33 if x < 8 else 0.6)}
    return [*plants[:2], *map(outlined, plants[2:]), outlined(drawn("signpost", 0, 2, 7)), bush, drips, {}, *torches]


def write_tiles():
    rows = [[block(shades, bare) for bare in range(16)] for shades in (TURF, ROCK)] + [fittings(), ornaments()]
    sheet = {}
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            inside = {at: pixel for at, pixel in tile.items() if 0 <= min(at) and max(at) < CELL}
            sheet |= moved(inside, column * CELL, row * CELL)
    write_sheet(ASSETS / "tiles.png", [sheet], 16 * CELL, len(rows) * CELL)


# ---- Backdrops, each of which meets itself at its sides ----

def sky(top, bottom):
    ends = list(zip(colour(top), colour(bottom)))
    return {(x, y): tuple(one + (other - one) * min((y + (x + y) % 2 * 3) // 16, 10) // 10 for one, other in ends)
            for x in range(WIDTH) for y in range(192)}


def ridge(level, waves, digits, light, shape=math.sin):
    tops = [round(level + sum(height * shape(x * count * math.tau / WIDTH + count) for count, height in waves))
            for x in range(WIDTH)]
    return {(x, y): colour(light if y < top + 2 else digits) for x, top in enumerate(tops) for y in range(top, 256)}


def jagged(angle):
    return math.asin(math.sin(angle))


def clouds():
    picture = {}
    for x, y, size in [(50, 40, 10), (160, 66, 7), (255, 30, 12)]:
        for across, part in [(-1.6, 0.55), (-0.7, 0.85), (0.3, 1.1), (1.4, 0.65)]:
            picture |= {at: pixel for at, pixel in disc(x + across * size, y, part * size, "w").items() if at[1] < y + 2}
    return picture


def pillars(digits, seed):
    chance = random.Random(seed)
    picture = {}
    for middle in range(32, WIDTH, 64):
        middle, waist, turn = middle + chance.randint(-9, 9), chance.randint(5, 12), chance.random() * math.tau
        for y in range(192):
            half = round(waist + 6 + 6 * math.sin(y * math.tau / 192 + turn) + 1.5 * jagged(y * math.tau / 32))
            picture |= {(x % WIDTH, y): colour(digits) for x in range(middle - half, middle + half)}
    return picture


def write_backdrops():
    chance = random.Random(5)
    stars = {(chance.randrange(WIDTH), chance.randrange(90)): PALETTE["i"] for _ in range(45)}
    crescent = {at: pixel for at, pixel in disc(70, 42, 12, "w").items() if at not in disc(76, 38, 11, "w")}
    pictures = {
        "day": sky("58a8e8", "d4f0f8") | disc(255, 52, 15, "y"),
        "dusk": sky("2a2458", "f4a078") | stars | crescent,
        "clouds": clouds(),
        "mountains": ridge(105, [(2, 14), (5, 7), (11, 2)], "9cbfe0", "e4f2fc", jagged),
        "hills": ridge(140, [(1, 8), (3, 9), (7, 2)], "74b890", "98d4a0"),
        "pillars": pillars("ffffff", 2),
    }
    for name, picture in pictures.items():
        write_sheet(ASSETS / f"{name}.png", [picture], WIDTH, 256 if name in ("mountains", "hills") else 192)


if __name__ == "__main__":
    write_tiles()
    write_backdrops()
