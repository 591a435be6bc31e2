name: autopilot
requires: [dungeon]
