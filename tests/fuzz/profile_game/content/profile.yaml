beings:
  knight:
resources:
  Record: {$profile: true, runs: integer, hero: ref, scores: {type: list, of: {name: text, points: number}}}
  Unlocks: {$profile: true, $was: Prizes, level: easy | hard, seen: {type: list, of: flag, capacity: 4}}
