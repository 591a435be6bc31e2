name: autopilot
requires: [homeward]
