# A striker may hit any number of targets.
aspects:
  StrikeDef:
    damage: {type: number, default: 1, min: 0}
    range: {type: number, default: 8, min: 0, doc: How far it reaches from its Position}
    knockback: {type: number, default: 120, min: 0, doc: The speed that it gives}
    interval: {type: number, default: 0.5, min: 0, doc: The seconds before it hits the same target again}
    targets: {type: integer, default: 0, min: 0, doc: "The most that it hits in that time, nearest first; 0 is no limit"}

components:
  # Those for whom Struck has no room. A striker has this only while there are any.
  StruckMore:
    targets: {type: list, of: {target: entity, seconds: number}}
