# What the kit's tests start from. Each adds a file of its own, with patches and placements.
beings:
  dummy:
    $concepts: [Mobile, Combatant, Vulnerable, Knockable]
    HealthPool: {max: 100}
    Collider: {width: 8, height: 8}
    SpaceClaim: {radius: 4}
  hero: {$prototype: dummy, Side: {name: heroes}, Controlled: {}}
  imp:
    $prototype: dummy
    $concepts: [Agent]
    Brain: {state: imp_brain}
    Side: {name: imps}
    Awareness: {range: 400}

  imp_brain:
    $concepts: [State]
    StateGroup: {default: imp_idle}
    StateLinks: {links: [{to: imp_chase, when: foe_distance < 40}, {to: imp_idle}]}
  imp_idle: {$concepts: [State], StateGroup: {parent: imp_brain}}
  imp_chase: {$prototype: imp_idle, Desirability: {priority: 1}, Seek: {}}

  blow: {$concepts: [Striker, Effect], Position: {}, StrikeDef: {damage: 10}, Lifespan: {seconds: 0.1}}
  bullet:
    $prototype: blow
    Velocity: {}
    Orientation: {}
    Projectile: {speed: 60000}
    StrikeDef: {range: 1}
    Lifespan: {seconds: 9}
  puff: {$concepts: [Effect], Position: {}}
  pot: {$concepts: [Breakable], Position: {}, Collider: {}, OnDestroy: {effect: puff}}
  door: {Position: {}, Collider: {}}

scenes:
  arena:
    $tiles:
      ground:
        legend: {"#": {solid: true, color: "#0000FF"}, ".": {color: "#000000"}}
        rows: |
          ####################
          #.........#......#.#
          #.........#......###
          #.........#........#
          #.........#........#
          #.........#........#
          #..................#
          ####################
