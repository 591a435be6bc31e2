aspects:
  # The six components of a thing, 68 bytes in all.
  Position: {x: number = 1, y: number = 2, z: number = 3}
  Velocity: {x: number = 4, y: number = 5, z: number = 6}
  Rotation: {x: number = 0, y: number = 0, z: number = 0, w: number = 1}
  Tint: {red: number = 1, green: number = 1, blue: number = 1, alpha: number = 1}
  Health: {current: integer = 70, max: integer = 100}
  Team: {number: integer = 1}

components:
  Burning: {$storage: sparse, heat: integer}

events:
  Scored: {player: integer, points: integer}

beings:
  thing: {Position: {}, Velocity: {}, Rotation: {}, Tint: {}, Health: {}, Team: {}}
