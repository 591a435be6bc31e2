# A map of each kind of key, for C to use through the generated header.
records:
  Pool: {most: integer = 10, left: {type: number, precise: true, default: most}}

aspects:
  Stats:
    values: {type: map, key: luck | attack | guard | entry, of: integer}
    levels: {type: map, key: integer, of: Pool}
    feuds: {type: map, key: ref, of: flag}
    bag: {type: record, of: {open: flag = true, counts: map of integer}}
    mana: Pool
    deep: list of map of map of vector3

beings:
  squire:
    Stats:
      values: {attack: 1, guard: 2}
      levels: {-1: {most: 3}, 2: {most: 4}}
      feuds: {knight: true}
      bag: {counts: {"5": 5}}
  knight: {$prototype: squire}

scenes:
  yard:
    a: {$being: squire}
    b: {$being: squire}
    c: {$being: knight}
