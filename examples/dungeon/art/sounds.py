#!/usr/bin/env python3
"""Makes the dungeon's WAV files. It needs only Python's standard library. A sound is a list of samples from -1 to 1."""
import itertools
import math
import random
import struct
import wave
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
RATE = 11025
NOISE = random.Random(1).choices([-1, -0.5, 0.5, 1], k=4096)


def sine(phase):
    return math.sin(phase * math.tau)


def triangle(phase):
    return 4 * abs((phase - 0.25) % 1 - 0.5) - 1


def reed(phase):
    return 0.7 * sine(phase) + 0.25 * sine(3 * phase) + 0.1 * sine(5 * phase)


def noise(phase):
    return NOISE[int(phase) % len(NOISE)]


def tone(voice, seconds, start, end=None, volume=0.5, attack=0.005):
    """Slides from one pitch in hertz to another while it dies away."""
    count = int(seconds * RATE)
    phases = itertools.accumulate(start * ((end or start) / start) ** (i / count) / RATE for i in range(count))
    return [voice(phase) * volume * min(1, i / RATE / attack) * (1 - i / count) ** 2 for i, phase in enumerate(phases)]


def mix(*sounds):
    return [sum(samples) for samples in itertools.zip_longest(*sounds, fillvalue=0)]


def tune(voice, notes, beat, ring, volume=0.3):
    """Notes such as `A4`, one a beat, each sounding for `ring` seconds. A dot is a rest."""
    notes = notes.split()
    samples = [0] * (int(len(notes) * beat * RATE) + int(ring * RATE))
    for i, note in enumerate(notes):
        if note != ".":
            semitones = "C.D.EF.G.A.B".index(note[0]) + note.count("#") + 12 * int(note[-1]) - 57
            for at, sample in enumerate(tone(voice, ring, 440 * 2 ** (semitones / 12), volume=volume)):
                samples[int(i * beat * RATE) + at] += sample
    return samples


def theme():
    beat = 0.25
    melody = """E5 . . . C5 . D5 E5  A4 . . . . . B4 C5  F5 . . . E5 . D5 C5  B4 . . . G#4 . . .
                E5 . . . A5 . G5 E5  F5 . . E5 D5 . . .  C5 . D5 E5 B4 . G#4 .  A4 . . . . . . ."""
    chords = ["A3 E4 C4 E4", "F3 C4 A3 C4", "D3 A3 F3 A3", "E3 B3 G#3 B3",
              "A3 E4 C4 E4", "D3 A3 F3 A3", "E3 B3 G#3 B3", "A3 E4 C4 E4"]
    samples = mix(tune(sine, melody, beat, 1.2, 0.22),
                  tune(triangle, " ".join(f"{chord} {chord}" for chord in chords), beat, 0.5, 0.13),
                  tune(reed, " ".join(chord[0] + "2" for chord in chords), 8 * beat, 2.4, 0.2))
    # What rings on past the last bar sounds over the first, so the loop has no seam.
    length = int(64 * beat * RATE)
    return mix(samples[:length], samples[length:])


SOUNDS = {
    "swish": tone(noise, 0.16, 2000, 7000, 0.3, attack=0.04),
    "tumble": tone(noise, 0.25, 900, 300, 0.3, attack=0.06),
    "thump": mix(tone(triangle, 0.14, 260, 70), tone(noise, 0.07, 3000, 900, 0.35)),
    "ouch": tone(reed, 0.28, 520, 130),
    "clang": mix(tone(sine, 0.3, 1480, volume=0.3), tone(sine, 0.2, 2210, volume=0.2), tone(noise, 0.03, 6000)),
    "smash": mix(tone(noise, 0.3, 6000, 1200, 0.4), tune(triangle, "G6 D6 A6", 0.04, 0.06, 0.2)),
    "poof": mix(tone(noise, 0.35, 2400, 200, 0.35), tone(sine, 0.3, 330, 60, 0.4)),
    "twang": tone(reed, 0.18, 190, 420, 0.4),
    "boom": mix(tone(sine, 0.35, 150, 40, 0.6), tone(noise, 0.2, 1100, 200, 0.3)),
    "rumble": mix(tone(noise, 1, 220, 140, 0.35, attack=0.1), tune(triangle, "E3 " * 8, 0.11, 0.05)),
    "giggle": tune(sine, "E6 C6 E6 C6 G6", 0.06, 0.12),
    "chink": tune(triangle, "B5 E6", 0.06, 0.22),
    "mend": tune(triangle, "C5 E5 G5 C6", 0.06, 0.25),
    "blip": tone(triangle, 0.06, 880, volume=0.3),
    "fanfare": mix(tune(reed, "A4 C#5 E5 A5 . E5 A5 . C#6", 0.13, 0.7, 0.25), tune(triangle, "A3 E3 A3", 0.52, 1)),
    "dirge": tune(reed, "E4 D4 C4 B3 . A3", 0.22, 0.7),
    "theme": theme(),
}

if __name__ == "__main__":
    for name, samples in SOUNDS.items():
        with wave.open(str(ASSETS / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(b"".join(struct.pack("<h", round(32767 * max(-1, min(1, one)))) for one in samples))
