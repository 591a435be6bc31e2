aspects:
  Court:
    seats: {type: map, key: left | right, of: entity}
    chest: {type: record, of: {age: {type: number, precise: true, default: 0.1}, keeper: entity, coins: map of integer}}
beings:
  statue: {Position: {}, TileImage: {tile: 1}, $children: {plaque: {$being: none}}}
scenes:
  yard: {}
  hall:
    $remember: true
    king: {$being: statue, Court: {seats: {left: queen}, chest: {keeper: queen, coins: {gold: 1, tin: 2}}}}
    queen: {$being: statue, $parent: king}
    $tiles:
      ground: {legend: {g: {class: grass}}, rows: [ggg]}
      walls: {legend: {w: {solid: true, class: wall}, f: {class: floor}}, rows: [wfw]}
