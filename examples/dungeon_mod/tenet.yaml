# tenet run examples/dungeon examples/dungeon_mod
name: dungeon_mod
version: 1.0.0
format: 2
requires: [dungeon]
