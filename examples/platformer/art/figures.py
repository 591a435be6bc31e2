#!/usr/bin/env python3
"""Makes the sprite sheets, each as Aseprite exports one with Trim and Merge Duplicates: a PNG, and JSON beside it.

It borrows the palette and the PNG writer of the dungeon's pictures.py, which says what a picture is.
"""
import json
import math
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ASSETS = HERE.parent / "assets"
sys.path.append(str(HERE.parent.parent / "dungeon" / "art"))
from pictures import PALETTE, moved, outlined, write_sheet

DRAWINGS = {heading.split("]")[0]: list(zip(*(row.split() for row in rows))) for heading, *rows in
            (block.strip().splitlines() for block in (HERE / "drawings.txt").read_text().split("\n[")[1:])}


def drawn(name, number, left, top):
    return {(left + x, top + y): PALETTE[letter]
            for y, row in enumerate(DRAWINGS[name][number]) for x, letter in enumerate(row) if letter != "."}


def box(left, top, width, height, letter):
    return {(x, y): PALETTE[letter] for x in range(left, left + width) for y in range(top, top + height)}


def disc(across, down, radius, letter):
    return {at: pixel for at, pixel in box(int(across - radius) - 1, int(down - radius) - 1, int(2 * radius) + 3,
                                           int(2 * radius) + 3, letter).items()
            if math.hypot(at[0] + 0.5 - across, at[1] + 0.5 - down) <= radius}


def export(name, side, tags, pivot=None):
    """Each tag is its name, its frames as (picture, milliseconds), and what else the JSON says of it."""
    frames, listed, sheet, places, width = {}, [], {}, {}, 0
    for tag, pictures, more in tags:
        listed.append({"name": tag, "from": len(frames), "to": len(frames) + len(pictures) - 1, "direction": "forward"}
                      | more)
        for picture, duration in pictures:
            columns, rows = zip(*picture)
            left, top = min(columns), min(rows)
            size = {"w": max(columns) + 1 - left, "h": max(rows) + 1 - top}
            trimmed = frozenset(moved(picture, -left, -top).items())
            if trimmed not in places:
                places[trimmed] = width
                sheet |= moved(dict(trimmed), width, 0)
                width += size["w"] + 1
            frames[f"{name} {len(frames)}.aseprite"] = {
                "frame": {"x": places[trimmed], "y": 0} | size, "rotated": False, "trimmed": True,
                "spriteSourceSize": {"x": left, "y": top} | size, "sourceSize": {"w": side, "h": side},
                "duration": duration}
    key = {"frame": 0, "bounds": {"x": 0, "y": 0, "w": side, "h": side}, "pivot": dict(zip("xy", pivot or ()))}
    meta = {"image": f"{name}.png", "format": "RGBA8888", "size": {"w": width, "h": side}, "scale": "1",
            "frameTags": listed, "slices": [{"name": "origin", "keys": [key]}] if pivot else []}
    lines = [",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
             for part in (frames, meta)]
    (ASSETS / f"{name}.json").write_text('{"frames": {\n%s\n },\n "meta": {\n%s\n }\n}\n' % tuple(lines))
    write_sheet(ASSETS / f"{name}.png", [sheet], width, side)


ONCE = {"repeat": "1"}
TO_AND_FRO = {"direction": "pingpong"}


def fox(head=0, body=0, legs=0, tail=0, nod=0, hop=0):
    figure = (drawn("tail", tail, 2, 14 + nod) | drawn("legs", legs, 7, 20) | drawn("body", body, 7, 16)
              | drawn("head", head, 7, 7 + nod))
    return outlined(moved(figure, 0, -hop))


def climbing_fox(paw):
    return outlined(drawn("legs", 5 + paw, 7, 20) | drawn("body", 3 + paw, 7, 16) | drawn("head", 4, 6, 7)
                    | drawn("tail", 3, 9 + paw, 18))


def write_fox():
    export("fox", 24, [
        ("stand", [(fox(), 500), (fox(nod=1), 400), (fox(), 500), (fox(nod=1), 300), (fox(head=1, nod=1), 100)], {}),
        ("run", [(fox(legs=2, tail=0, nod=1), 70), (fox(body=1, legs=1, tail=1, hop=1), 110),
                 (fox(legs=2, tail=2), 70), (fox(legs=3, tail=1, hop=1), 90)], {}),
        ("rise", [(fox(body=1, legs=1, tail=2), 100)], {}),
        ("fall", [(fox(body=1, legs=3, tail=1), 100), (fox(body=2, legs=4, tail=0), 100)], ONCE),
        ("slide", [(fox(head=1, body=1, legs=3, tail=0), 100)], {}),
        ("climb", [(climbing_fox(0), 140), (climbing_fox(1), 140)], {}),
        ("cling", [(climbing_fox(0), 100)], {}),
        ("hurt", [(fox(head=2, body=2, legs=4, tail=tail, hop=hop), 90) for tail, hop in [(0, 2), (1, 4)]],
         {"repeat": "3"}),
        ("cheer", [(fox(head=3, nod=1), 140), (fox(head=3, body=2, legs=4, tail=1, hop=3), 70),
                   (fox(head=3, body=2, legs=3, tail=2, hop=5), 160)], TO_AND_FRO),
    ], pivot=(12, 23))


def ring(age, letter, count, reach):
    spots = {}
    for turn in range(count):
        angle = turn * math.tau / count
        out = reach * (0.45 + 0.55 * age)
        spots |= disc(12 + out * math.cos(angle), 12 + out * math.sin(angle), 2.2 - 1.4 * age, letter)
    return spots


def flag(height, wave, letter):
    cloth = {(x, y + round(math.sin(wave * math.tau / 4 - x / 2) * (x - 16) / 9)): PALETTE[letter]
             for x in range(17, 28) for y in range(32 - height + (x - 17) // 3, 40 - height - (x - 17) // 3)}
    return outlined(cloth | box(15, 5, 1, 25, "w") | box(16, 5, 1, 25, "l") | disc(16, 4, 2, "y")
                    | box(12, 29, 8, 2, "g"))


def cottage(smoke, door):
    roof = {(x, y): PALETTE["R" if y % 4 == 0 or (x + y // 4 * 3) % 6 == 0 else "r"]
            for y in range(20, 39) for x in range(16 - (y - 20) * 3 // 4, 48 + (y - 20) * 3 // 4)}
    walls = box(7, 39, 50, 24, "s") | box(7, 39, 50, 2, "S") | box(7, 60, 50, 3, "g")
    for x in (7, 23, 39, 55):
        walls |= box(x, 39, 2, 21, "b")
    for x in (12, 44):
        walls |= box(x - 1, 44, 10, 10, "B") | box(x, 45, 8, 8, "y") | box(x, 48, 8, 1, "B") | box(x + 4, 45, 1, 8, "B")
    walls |= box(25, 44, 14, 19, "B") | box(26, 45, 12, 18, "y") | box(26, 45, door, 18, "b")
    walls |= box(23 + door, 54, 2, 2, "y")
    puffs = {}
    for number in range(3):
        age = (smoke / 4 + number) / 3
        puffs |= disc(41 + 6 * age + math.sin(age * 7), 11 - 9 * age, 1 + 2.2 * math.sin(age * math.pi), "w")
    return puffs | outlined(walls | box(38, 14, 6, 7, "g") | box(37, 13, 8, 2, "l") | roof)


def write_things():
    beetles = [outlined(drawn("beetle", number, 4, 13)) for number in range(3)]
    export("beetle", 24, [("walk", [(beetles[0], 140), (beetles[1], 140)], {}),
                          ("squashed", [(beetles[2], 350)], ONCE)], pivot=(12, 23))
    coins = [outlined(drawn("coin", number, 4, 4)) for number in range(3)]
    export("coin", 16, [("spin", list(zip(coins, (300, 90, 70))), TO_AND_FRO)])
    dust = [disc(9 - 4 * age, 11 - 2 * age, 2.2 - age, "w") | disc(15 + 4 * age, 11 - 2 * age, 2.2 - age, "w")
            for age in (0, 0.5, 1, 1.4)]
    export("effects", 24, [("sparkle", [(ring(age / 3, "y", 5, 9), 50) for age in range(4)], ONCE),
                           ("puff", [(ring(age / 4, "w", 8, 10), 60) for age in range(5)], ONCE),
                           ("dust", [(picture, 60) for picture in dust], ONCE)])
    export("flag", 32, [("down", [(flag(12, 0, "g"), 100)], {}),
                        ("raise", [(flag(height, height, "c"), 50) for height in range(13, 26, 2)], ONCE),
                        ("wave", [(flag(26, wave, "c"), 130) for wave in range(4)], {})], pivot=(16, 32))
    export("home", 64, [("shut", [(cottage(smoke, 12), 220) for smoke in range(4)], {}),
                        ("open", [(cottage(smoke, 3), 220) for smoke in range(4)], {})], pivot=(32, 64))
    lift = box(1, 1, 46, 6, "g") | box(1, 1, 46, 2, "l") | box(1, 6, 46, 1, "d")
    for x in (4, 22, 40):
        lift |= box(x, 3, 4, 2, "c")
    write_sheet(ASSETS / "lift.png", [outlined(lift)], 48, 8)
    write_sheet(ASSETS / "icon.png", [outlined(drawn("head", 0, 2, 3))])


if __name__ == "__main__":
    ASSETS.mkdir(exist_ok=True)
    write_fox()
    write_things()
