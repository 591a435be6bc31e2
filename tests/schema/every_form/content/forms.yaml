# Each form of the syntax, for the schema to accept.
records:
  Pool: {most: integer = 3, left: integer = most}
aspects:
  All:
    $storage: sparse
    $watched: false
    $was: Every
    $doc: One field of each type
    size: {type: number, min: 1, default: 2, doc: How big, was: bulk}
    most: integer = 3
    now: integer = most
    lit: flag = no
    say: text = hello
    way: vector = [1, 2, 3]
    edge: stop | wrap = stop
    drop: ref Item = none
    aim: entity
    mate: {type: link, when_gone: revoke}
    posts: {type: map, of: {type: link, when_gone: destroy}}
    face: asset = none
    tags: list of text
    slots: {type: list, of: {count: integer, owner: entity}, capacity: 3}
    age: {type: number, precise: true, default: 0.1}
    layers: {type: integer, bits: 8, unsigned: true, default: 255}
    gait: {type: walk | trot, values: [1, 4], default: 5}
    tag: {type: text, bytes: 8, default: abc}
    corners: {type: list of number, length: 4}
    mana: Pool
    home: {type: record, of: {x: number = 0, y: number = 0}}
    skills: {type: map, key: cook | ride, of: integer, default: {cook: 1, ride: 2}}
    levels: {type: map, key: integer, of: Pool}
    feuds: {type: map, key: ref Item, of: map of flag}
  Tag: {}
components: {Burn: {time: number}}
resources: {Score: {points: integer}}
signals: {Landed: {target: entity}}
events: {Opened: {door: entity}}
concepts: {Item: [Tag], Hot: [Burn]}
beings:
  gem: {$concepts: [Item, Hot], $was: jewel}
  base: {$abstract: true, All: {size: {$scale: 1.5}, tags: [a, 007], lit: yes}, Tag: }
  chest: &chest
    $prototype: [base]
    Tag: $remove
    All: {most: {$add: 2}, way: {$add: [1, 1, 1]}, tags: {$append: [b]}, say: 1.10, drop: gem, slots: [{count: 1}]}
    $children: {lid: {$being: gem, All: {aim: $owner, edge: wrap}}, lock: {$being: none, $parent: lid}}
  crate: {<<: *chest}
  urn:
    $prototype: base
    All:
      size: {$scale: 2, $add: 1}
      lit: $remove
      way: "#ff8000"
      tags: {$remove: [a], $append: [c]}
      mana: {most: {$add: 1}, left: $remove}
      home: {y: 2}
      skills: {cook: {$scale: 2}, ride: $remove}
      levels: {$replace: true, -1: {most: 1}}
      feuds: {gem: {old: true}}
---
patches:
  gem: {$concepts: {$remove: [Hot]}}
  crate: {All: {tags: {$remove: [a]}}}
  absent: {$optional: true, Tag: {}}
scenes:
  vault:
    $remember: true
    $tiles:
      floor:
        rows: |
          #.#
        legend: {"#": {solid: true, class: wall, color: "#102030", frame: 1}, ".": none}
        cell: [8, 4]
        at: 2
        above: false
      roof: {rows: [o], legend: {o: {}}, solid: true, hidden: true}
    box: {$being: chest, Burn: {time: 2}}
    spare: {$being: crate}
scene_patches:
  vault: {spare: $remove, $tiles: {roof: $remove}}
