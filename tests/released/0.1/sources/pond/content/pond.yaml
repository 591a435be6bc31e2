aspects:
  Place: {x: number = 0, y: number = 0}
  Swim: {heading: number = 0, speed: number = 1}
  Belly: {$storage: sparse, fill: number = 1}
  Boat: {player: integer}
  Diary: {title: text = blank, meals: list of integer}
  Shoal: {leader: entity}
  Shiny: {}
components:
  Ripple: {size: number}
resources:
  Census: {born: integer, eaten: integer, failures: integer}
signals:
  Fed: {target: entity, amount: number}
events:
  Hatched: {fish: entity}
beings:
  fullness: {$concepts: [Sensor], Probe: {field: Belly.fill}}
  mood:
    $concepts: [State]
    StateGroup: {default: calm}
    StateLinks: {links: [{to: hungry, when: fullness < 0.5 until 0.8}, {to: calm}]}
  calm: {$concepts: [State], StateGroup: {parent: mood}}
  hungry: {$prototype: calm, Desirability: {priority: 1}, Swim: {speed: 9}, Shiny: {}}
  fin: {Shoal: {}}
  fish:
    $concepts: [Agent]
    Brain: {state: mood}
    Place: {}
    Swim: {speed: 3}
    Belly: {}
  pike:
    $prototype: fish
    Diary: {meals: [1]}
    Shoal: {leader: tail}
    $children: {tail: {$being: fin}}
  boat: {Place: {}, Swim: {speed: 2}, Boat: {player: 0}, Persistent: {}}
scenes:
  pond:
    red: {$being: boat}
    blue: {$being: boat, Boat: {player: 1}, Place: {x: 5}}
    old_pike: {$being: pike, Belly: {fill: 50}}
