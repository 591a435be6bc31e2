#!/usr/bin/env python3
"""Makes the WAV files, with the instruments of the dungeon's sounds.py."""
import struct
import wave

from figures import ASSETS
from sounds import RATE, mix, noise, reed, sine, tone, triangle, tune


def theme():
    beat = 0.19
    melody = """G4 . B4 D5 . B4 D5 .  E5 . D5 C5 . E5 G5 .  D5 . B4 G4 . A4 B4 .  A4 . . F#4 . D4 . .
                G4 . B4 D5 . B4 G5 .  E5 . G5 E5 . D5 C5 .  B4 . D5 A4 . B4 A4 .  G4 . . . . . . ."""
    roots = ["G2 D3", "C3 G3", "G2 D3", "D3 A2", "G2 D3", "C3 G3", "D3 A2", "G2 D3"]
    bass = " ".join(f"{pair} {pair}" for pair in roots)
    samples = mix(tune(triangle, melody, beat, 0.45, 0.24), tune(reed, bass, 2 * beat, 0.35, 0.24))
    length = int(64 * beat * RATE)
    return mix(samples[:length], samples[length:])


SOUNDS = {
    "leap": tone(triangle, 0.16, 280, 680, 0.35),
    "step": tone(noise, 0.04, 1400, 600, 0.14),
    "thud": mix(tone(sine, 0.09, 140, 60, 0.4), tone(noise, 0.05, 1200, 400, 0.15)),
    "chime": tune(triangle, "D6 G6", 0.05, 0.2, 0.25),
    "squash": mix(tone(reed, 0.14, 420, 90, 0.4), tone(noise, 0.06, 2600, 700, 0.25)),
    "yelp": tone(reed, 0.35, 880, 180, 0.4),
    "hoist": tune(triangle, "G4 B4 D5 G5 B5", 0.07, 0.3),
    "welcome": mix(tune(reed, "D5 G5 B5 D6 . B5 D6 . G6", 0.12, 0.7, 0.22), tune(triangle, "G3 D3 G3", 0.48, 1)),
    "theme": theme(),
}

if __name__ == "__main__":
    for name, samples in SOUNDS.items():
        with wave.open(str(ASSETS / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(b"".join(struct.pack("<h", round(32767 * max(-1, min(1, one)))) for one in samples))
