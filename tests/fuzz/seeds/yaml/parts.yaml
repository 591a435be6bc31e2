records:
  Pool: {most: integer = 10, left: {type: number, precise: true, default: most}}
aspects:
  Mage:
    mana: Pool
    spells: {type: map, key: fire | ice, of: Pool, default: {fire: {}}}
    home: {type: record, of: {at: Spot, pals: {type: map, key: ref Item, of: list of entity}}}
beings:
  novice: {Mage: {mana: {most: 5}, spells: {ice: {left: 0.1}}}, Parts: {tint: "#f008", spots: {a: {tags: [x, y]}}}}
  adept:
    $prototype: novice
    Mage: {mana: {most: {$scale: 2, $add: 1}}, spells: {fire: $remove}, home: {pals: {gem: []}}}
    Parts: {tint: $remove, spots: {a: {tags: {$remove: [x], $append: [z]}}}, ranks: {$replace: true, -1: {a: gem}}}
