#!/usr/bin/env python3
"""Makes the runner's sheet and her thud, in ../game/assets. It needs only Python's standard library."""
import math
import random
import struct
import wave
import zlib
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "game" / "assets"
WIDTH, HEIGHT, HIPS = 112, 128, 60  # as the being `art` says
STRIDE_FRAMES = 8
OUTLINE = 1.6


def reach(start, length, degrees):
    """The end of a limb. 0 degrees is straight down, and 90 is the way she faces."""
    angle = math.radians(degrees)
    return start[0] + length * math.sin(angle), start[1] + length * math.cos(angle)


def leg(thigh, bend, shade):
    knee = reach((0, 0), 26, thigh)
    ankle = reach(knee, 26, thigh - bend)
    toe = reach(ankle, 8, thigh - bend + 90)
    return [[((0, 0), knee, 5.5, shade), (knee, ankle, 4, shade)], [(ankle, toe, 3.6, shade * 0.62)]]


def arm(shoulder, swing, bend, shade):
    elbow = reach(shoulder, 17, swing)
    return [[(shoulder, elbow, 3.4, shade), (elbow, reach(elbow, 16, swing + bend), 3, shade)]]


def figure(lean, legs, arms, hair):
    """Her parts from back to front, about her hips. A part is capsules (from, to, radius, grey) in one outline."""
    shoulder = reach((0, 0), 30, 180 - lean)
    head = reach(shoulder, 16, 180 - lean * 0.7)
    crown = (head[0] - 3, head[1] - 3)
    knot = (head[0] - 11, head[1] - 7)
    curl = reach(knot, 11, hair)
    eye = (head[0] + 6, head[1] - 0.5)
    return [
        *arm(shoulder, *arms[1], 0.72),
        *leg(*legs[1], 0.72),
        [(knot, curl, 4.2, 0.45), (curl, reach(curl, 11, hair + 22), 2.8, 0.45)],
        *leg(*legs[0], 0.95),
        [((0, 0), reach((0, 0), 3, 180 - lean), 8, 0.55), (reach((0, 0), 12, 180 - lean), shoulder, 7, 1)],
        [(crown, crown, 10.5, 0.45), ((head[0] + 1, head[1] + 1.5),) * 2 + (8.6, 1), (eye, eye, 1.5, 0.1)],
        *arm(shoulder, *arms[0], 0.95),
    ]


def running(turn):
    sides = [2 * math.pi * turn, 2 * math.pi * turn + math.pi]
    legs = [(12 + 44 * math.sin(side), 58 + 46 * math.cos(side + 0.55)) for side in sides]
    arms = [(-8 - 50 * math.sin(side), 92) for side in sides]
    return figure(14, legs, arms, -78 + 14 * math.sin(2 * sides[0]))


def distance_outside(x, y, capsule):
    (x0, y0), (x1, y1), radius, _ = capsule
    span = (x1 - x0) ** 2 + (y1 - y0) ** 2
    along = max(0, min(1, ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / span)) if span else 0
    return math.hypot(x - x0 - along * (x1 - x0), y - y0 - along * (y1 - y0)) - radius


def pixel(parts, x, y):
    """Grey and alpha. She is grey so that a tint colours her."""
    light = alpha = 0
    for part in parts:
        distances = [distance_outside(x, y, capsule) for capsule in part]
        for distance, grey in [(min(distances) - OUTLINE, 0.1)] + [(d, c[3]) for d, c in zip(distances, part)]:
            cover = max(0, min(1, 0.5 - distance))
            light += (grey - light) * cover
            alpha += (1 - alpha) * cover
    return round(255 * light / alpha) if alpha else 25, round(255 * alpha)


def frame(parts):
    """Rows of pixels, with her lowest point on the bottom edge."""
    lowest = max(max(start[1], end[1]) + radius for part in parts for start, end, radius, _ in part) + OUTLINE
    return [[pixel(parts, x + 0.5 - HIPS, y + 0.5 - HEIGHT + lowest) for x in range(WIDTH)] for y in range(HEIGHT)]


def write_sheet():
    standing = figure(1, [(6, 6), (-5, 2)], [(-4, 18), (8, 16)], -22)
    jumping = figure(8, [(72, 88), (-18, 42)], [(-62, 50), (112, 42)], -52)
    frames = [frame(parts) for parts in [standing, jumping] + [running(i / STRIDE_FRAMES) for i in range(STRIDE_FRAMES)]]
    rows = b"".join(
        b"\0" + b"".join(bytes([grey, grey, grey, alpha]) for each in frames for grey, alpha in each[y])
        for y in range(HEIGHT)
    )

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    heading = struct.pack(">IIBBBBB", WIDTH * len(frames), HEIGHT, 8, 6, 0, 0, 0)
    chunks = chunk(b"IHDR", heading) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    (ASSETS / "runner.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def write_thud():
    """A falling low tone, under a short scuff of softened noise."""
    rate, noise, scuff, samples = 22050, random.Random(1), 0, []
    for i in range(int(rate * 0.16)):
        time = i / rate
        scuff += (noise.uniform(-1, 1) - scuff) * 0.25
        tone = math.sin(2 * math.pi * (130 - 220 * time) * time) * math.exp(-32 * time)
        samples.append(round(16000 * min(1, time * 600) * (tone + 0.8 * scuff * math.exp(-45 * time))))
    with wave.open(str(ASSETS / "thud.wav"), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))


if __name__ == "__main__":
    write_sheet()
    write_thud()
