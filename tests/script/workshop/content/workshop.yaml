aspects:
  Cog:
    turns: integer = 0
    label: text = new
    lean: {type: vector2, default: [0, 0]}
    meshes: list of entity
    parts: {type: list, of: {name: text, count: integer = 1}}
  Oiled: {}

resources:
  Output: {made: integer = 0}

signals:
  Turned: {target: entity, by: integer}

events:
  Whistle: {shift: text}

beings:
  cog_wear: {$concepts: [Sensor]}
  cog_idle: {$concepts: [State], StateLinks: {links: [{to: cog_spinning, when: cog_wear > 1}]}}
  cog_spinning: {$concepts: [State], Oiled: {}}
  cog: {Cog: {}, Brain: {state: cog_idle}, Script: {use: cog.lua}}
