aspects:
  Position: {x: number = 0, y: number = 0}
  Velocity: {x: number = 0, y: number = 0}

beings:
  roamer: {Position: {}, Velocity: {}, Script: {use: roam.lua}}
