name: ledges
version: 1.0.0
format: 2
requires: [platformer]
