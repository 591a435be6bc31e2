# A game that leans on all in Lua that could differ between machines.
name: tides
version: 1.0.0
format: 2
requires: [kit]
limits: {instructions: 2e7, heap_mib: 64}
