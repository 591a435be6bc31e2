aspects:
  Health:
    max: {type: number, min: 1}
    current: number = max
  March:
    speed: {type: number, min: 1, doc: Pixels a second}
    bounty: {type: integer, doc: Gold for stopping it}
    distance: {type: number, default: 0, doc: How far along the road it has come}
  Gun:
    range: {type: number, min: 1}
    reload: {type: number, min: 0.05, doc: Seconds between shots}
    shot: ref Shot
    waiting: number = 0
  Price:
    gold: {type: integer, min: 0}
  Homing:
    speed: {type: number, min: 1}
    damage: number
    target: entity
  Waves:
    waves: {type: list, of: {creep: ref Creep, count: integer, gap: {type: number, default: 0.8, min: 0.05}}}

resources:
  Keep:
    gold: integer = 60
    lives: integer = 10
    choice: {type: integer, default: 1, doc: Which of the towers a click builds}
    outcome: playing | won | lost = playing

signals:
  Wounded: {target: entity, damage: number}

concepts:
  Creep: [Position, Health, March]
  Tower: [Position, Gun, Price]
  Shot: [Position, Homing]
