#!/usr/bin/env python3
"""Makes the PNG files of the dungeon and its mod from drawings.txt. It needs only Python's standard library.

A picture is a dict from (x, y) to (red, green, blue, alpha), with no entry where it is clear.
"""
import math
import random
import struct
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ASSETS = HERE.parent / "assets"
MOD_ASSETS = HERE.parent.parent / "dungeon_mod" / "assets"
CELL = 16
SCREEN = 320, 192


def colour(digits, alpha=255):
    return (*bytes.fromhex(digits), alpha)


PALETTE = {letter: colour(digits) for letter, digits in dict(
    k="1a1226", w="f8f4e8", l="b9bfd0", g="858ba6", d="50516f", s="f7c49a", S="d08f6c", r="dd4650", R="932a47",
    o="f08a3c", O="b8532e", y="ffd866", Y="c8923a", t="d4a066", b="9e6440", B="633c33", f="b4e26e", e="7cc050",
    E="3f8448", c="4fb8cc", C="2d6f98", p="a070d8", P="62428f", n="ff9db4", i="dff2ff", I="9cc3e6").items()}


def read_drawings():
    drawings = {}
    for block in (HERE / "drawings.txt").read_text().split("\n[")[1:]:
        heading, *rows = block.strip().splitlines()
        drawings[heading.split("]")[0]] = list(zip(*(row.split() for row in rows)))
    return drawings


def write_sheet(path, frames, width=CELL, height=CELL):
    rows = b"".join(b"\0" + bytes(part for frame in frames for x in range(width)
                                  for part in frame.get((x, y), (0, 0, 0, 0))) for y in range(height))
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width * len(frames), height, 8, 6, 0, 0, 0)),
              (b"IDAT", zlib.compress(rows, 9)), (b"IEND", b"")]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks))


# ---- Figures ----

def placed(rows, standing=True, side=CELL):
    left = (side - len(rows[0])) // 2
    top = side - 1 - len(rows) if standing else (side - len(rows)) // 2
    return {(left + x, top + y): PALETTE[letter]
            for y, row in enumerate(rows) for x, letter in enumerate(row) if letter != "."}


def moved(picture, across, down, part=lambda x, y: True):
    still = {at: pixel for at, pixel in picture.items() if not part(*at)}
    return still | {(x + across, y + down): pixel for (x, y), pixel in picture.items() if part(x, y)}


def outlined(picture):
    return {(x + across, y + down): PALETTE["k"]
            for x, y in picture for across, down in [(1, 0), (-1, 0), (0, 1), (0, -1)]} | picture


def grounded(picture):
    shadow = {(x, y): colour("0c0816", 96)
              for y, half in [(13, 6), (14, 7), (15, 6)] for x in range(8 - half, 8 + half)}
    return shadow | outlined(picture)


def poses(figure):
    """Standing, breathing, a step on each foot, and a crouch."""
    steps = [moved(figure, 0, -1, lambda x, y, left=left: y >= 13 and (x < 8) == left) for left in (True, False)]
    return [figure, moved(figure, 0, 1, lambda x, y: y < 9), *steps, moved(figure, 0, 2, lambda x, y: y < 11)]


def turns(picture):
    frames = [picture]
    while len(frames) < 4:
        frames.append({(15 - y, x): pixel for (x, y), pixel in frames[-1].items()})
    return [moved(frame, 0, 2) for frame in frames]


def write_figures(drawings):
    def stand(name, frames, folder=ASSETS):
        write_sheet(folder / f"{name}.png", [grounded(frame) for frame in frames])

    write_sheet(ASSETS / "icon.png", [outlined(placed(drawings["hero"][0]))])
    ball, resting = drawings["hero_curled"]
    stand("hero", [pose for rows in drawings["hero"] for pose in poses(placed(rows))] +
          turns(placed(ball, standing=False)) + [placed(resting)])
    for name, gear in zip(["grunt", "archer", "captain"], drawings["goblin_gear"]):
        stand(name, poses(placed(drawings["goblin"][0]) | placed(gear)))
    stand("keeper", poses(placed(drawings["keeper"][0]))[:2])
    stand("slime", map(placed, drawings["slime"]), MOD_ASSETS)
    for name in ["bat", "ghost", "props", "campfire"]:
        stand(name, map(placed, drawings[name]))
    for name in ["barrel", "coin", "lantern", "arrow", "bolt", "torch"]:
        write_sheet(ASSETS / f"{name}.png", [outlined(placed(rows, standing=False)) for rows in drawings[name]])
    write_sheet(ASSETS / "heart.png", [outlined(placed(rows, False, 9)) for rows in drawings["heart"]], 9, 9)


# ---- Tiles ----

def shaded(pixel, factor):
    return (*(min(255, round(part * factor)) for part in pixel[:3]), pixel[3])


def masonry(seed, stone, joint, width, height, stagger=0):
    """Blocks with a lit top edge, a dark bottom one, and a few specks."""
    chance = random.Random(seed)
    tones = {}
    tile = {}
    for y in range(CELL):
        for x in range(CELL):
            along = (x + y // height * stagger) % CELL
            tone = tones.setdefault((along // width, y // height), 0.94 + chance.random() * 0.12)
            tone *= {0: 1.13, height - 2: 0.92}.get(y % height, 0.92 if chance.random() < 0.06 else 1)
            is_joint = along % width == width - 1 or y % height == height - 1
            tile[x, y] = colour(joint) if is_joint else shaded(colour(stone), tone)
    return tile


def flagstone(seed, side=CELL):
    return masonry(seed, "4a4766", "3a3653", side, side)


def in_shadow(tile):
    return {(x, y): shaded(pixel, 0.62 if y < 3 else 0.8 if y < 5 else 1) for (x, y), pixel in tile.items()}


def mossy(tile, seed):
    chance = random.Random(seed)
    tufts = [(chance.randrange(1, 13), chance.randrange(2, 14)) for _ in range(5)]
    return tile | {(x + across, y + down): colour("5c8a5c" if down else "426a54")
                   for x, y in tufts for across, down in [(0, 0), (1, 0), (2, 0), (0, -1), (2, -1)]}


def carpet(is_left):
    def thread(x, y):
        inward = x if is_left else CELL - 1 - x
        is_diamond = CELL - 1 - inward + abs(y - 8) == 4
        return "4c1c34" if inward == 0 else "b8863c" if inward == 2 else "a43a50" if is_diamond else "7e2842"
    return {(x, y): colour(thread(x, y)) for x in range(CELL) for y in range(CELL)}


def write_tiles(drawings):
    face = masonry(7, "80708a", "4a3c5a", 8, 5, 4)
    face = {(x, y): colour("b0a0b0") if y == 0 else shaded(pixel, 1.05 - y / 45) for (x, y), pixel in face.items()}
    crack = {at: colour("332f4a") for at in [(3, 2), (4, 3), (4, 4), (5, 5), (6, 5), (7, 6), (7, 7), (8, 8), (5, 6),
                                             (4, 7), (9, 8), (10, 9)]}
    banner, bones, web, barrel, crate = (placed(rows) for rows in drawings["scenery"])
    *_, grave, stump = (placed(rows) for rows in drawings["props"])
    write_sheet(ASSETS / "tiles.png", [
        masonry(6, "2b2440", "1d172e", 8, 8, 4), face, face | outlined(moved(banner, 0, -2)),
        flagstone(1), flagstone(2, 8), flagstone(3) | crack, in_shadow(flagstone(4)), mossy(flagstone(5), 2),
        flagstone(1) | {at: shaded(pixel, 0.8) for at, pixel in bones.items()},
        in_shadow(flagstone(4)) | {at: colour("7d7c9c") for at in moved(web, -2, -4)},
        carpet(True), carpet(False), *(flagstone(1) | grounded(thing) for thing in [barrel, crate, grave, stump])])


def portcullis(raised):
    bars = {(x, y - raised): PALETTE["l" if x % 4 == 1 else "d"]
            for x in range(3, 29) for y in range(4, 24) if x % 4 in (1, 2) and (y < 23 or x % 4 == 1)}
    bars |= {(x, y - raised): PALETTE["g"] for x in range(3, 29) for y in (10, 18)}
    arch = {(x, y): colour("5c4c6c" if (y % 6 == 5 if y > 5 else x % 8 == 7 or y == 5) else "9c8ca4")
            for x in range(32) for y in range(24) if y < 6 or x < 3 or x > 28}
    return {at: pixel for at, pixel in outlined(bars).items() if at[1] >= 0} | arch


# ---- Effects and light ----

def slash(lead):
    """A blade `lead` degrees round from straight ahead, and the crescent behind it. Its hilt is at (8, 20)."""
    frame = {}
    for y in range(40):
        for x in range(40):
            radius, angle = math.hypot(x - 8, y - 19.5), math.degrees(math.atan2(y - 19.5, x - 8))
            behind = lead - angle
            if 0 <= behind < 110 and -75 < angle < 75 and 13 + behind / 14 < radius < 22:
                frame[x, y] = colour("ffffff", 235) if radius > 19.5 else colour("bfe6ff", 170)
            aside = abs(math.sin(math.radians(behind))) * radius
            if lead < 75 and abs(behind) < 60 and 5 < radius < 20 and aside < (2.6 if 7 < radius < 9 else 1.1):
                frame[x, y] = PALETTE["y" if radius < 9 else "w"]
    return frame


def burst(age, letters, size):
    """Eight blobs that fly outward and shrink as `age` goes from 0 to 1."""
    frame = {}
    for blob in range(8):
        reach = (3 + 8 * age) * (1 if blob % 2 else 0.7)
        middle = 12 + reach * math.cos(blob * math.pi / 4 + 0.3), 12 + reach * math.sin(blob * math.pi / 4 + 0.3)
        frame |= {(x, y): PALETTE[letters[y > middle[1]]] for x in range(24) for y in range(24)
                  if math.dist((x, y), middle) < size * (1.15 - age)}
    return frame


def banded(width, height, digits, alpha_at):
    """One colour, in a few steps of opacity. `alpha_at` is given 0 at the centre and 1 at the middle of an edge."""
    return {(x, y): colour(digits, int(max(0, alpha_at(math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1))))
                           // 6 * 6) for x in range(width) for y in range(height)}


def write_effects():
    write_sheet(ASSETS / "door.png", [portcullis(raised) for raised in (0, 3, 6, 9, 12, 15)], 32, 24)
    write_sheet(ASSETS / "slash.png", [slash(lead) for lead in (-35, 20, 70, 125)], 40, 40)
    for name, letters, size in [("puff", "wl", 4), ("shards", "tb", 2.4), ("sparks", "wy", 1.6)]:
        write_sheet(ASSETS / f"{name}.png", [burst(age / 4, letters, size) for age in range(4)], 24, 24)
    write_sheet(ASSETS / "glow.png", [banded(96, 96, "ffa848", lambda out, size=size: 66 * (1 - out / size))
                                      for size in (1, 0.95, 0.98)], 96, 96)
    write_sheet(ASSETS / "gloom.png", [banded(*SCREEN, "0a0618", lambda out: (out - 0.65) * 150)], *SCREEN)


if __name__ == "__main__":
    write_figures(read_drawings())
    write_tiles(read_drawings())
    write_effects()
