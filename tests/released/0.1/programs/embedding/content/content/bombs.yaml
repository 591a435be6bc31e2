aspects:
  Fuse: {seconds: number}
  Charge: {power: integer}
signals:
  Burnt: {target: entity}
resources:
  Rubble: {heaps: integer}
concepts:
  Bomb: [Fuse, Charge]
beings:
  bomb: {$concepts: [Bomb], Fuse: {seconds: 1}, Charge: {power: 3}}
  keg: {$prototype: bomb, Fuse: {seconds: 2}, Charge: {power: {$scale: 4}}}
scenes:
  cellar:
    first: {$being: bomb}
