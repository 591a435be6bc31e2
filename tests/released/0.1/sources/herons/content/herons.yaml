aspects:
  Beak: {reach: number = 2, caught: integer = 0, last: text = nothing}
beings:
  heron: {Place: {}, Beak: {}, Script: {use: stalk.lua}}
