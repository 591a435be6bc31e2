# One chain: goblin, then grunt, then archer and captain. Each writes only what differs.
beings:
  goblin:
    $abstract: true
    $prototype: monster
    $concepts: [Agent]
    MovementProfile: {speed: 44}
    Sprite:
      animations:
        - {name: idle, frames: [0, 1], rate: 3}
        - {name: walk, frames: [2, 1, 3, 1]}
        - {name: crouch, frames: [4]}

  grunt:
    $prototype: goblin
    Brain: {state: grunt_brain}
    HealthPool: {max: 30}
    Sprite: {sheet: grunt.png}

  archer:
    $prototype: grunt
    Brain: {state: archer_brain}
    HealthPool: {max: 20}
    Sprite: {sheet: archer.png}

  captain:
    $prototype: grunt
    Brain: {state: captain_brain}
    HealthPool: {max: {$scale: 1.5}}
    Vulnerability: {open: false, recovery: 0.5}
    Knockback: {scale: 0.4}
    Collider: {width: 14, height: 10}
    Loot: {drops: [{being: lantern}]}
    Meter: {width: 20, offset: [0, -22]}
    Sprite: {sheet: captain.png, scale: 1.5}

  # ---- What their states have in common ----

  roaming: {$abstract: true, $prototype: state, Wander: {pace: 0.25, interval: 0.7}, Sprite: {animation: walk}}
  hunting: {$abstract: true, $prototype: state, Desirability: {priority: 1}, Seek: {}, Sprite: {animation: walk}}
  # The warning before each attack.
  winding_up:
    $abstract: true
    $prototype: state
    StateGroup: {min_time: 0.45}
    Desirability: {priority: 3}
    FaceFoe: {}
    Sprite: {animation: crouch, tint: "#ffa68c"}
  # A step that follows from the last, and so outranks every choice.
  following_through: {$abstract: true, $prototype: state, StateGroup: {min_time: 0.7}, Desirability: {priority: 9}}

  # ---- A grunt walks up and swings ----

  grunt_brain:
    $prototype: state
    StateGroup: {default: grunt_roam}
    StateLinks:
      links:
        - {to: grunt_hurt, when: stagger_time > 0}
        - {to: grunt_wind_up, when: foe_distance < 20}
        - {to: grunt_hunt, when: foe_distance < 100 until 170 and foe_visible >= 1 until 0}
        - {to: grunt_roam}
  grunt_roam: {$prototype: roaming, StateGroup: {parent: grunt_brain}}
  grunt_hunt: {$prototype: hunting, StateGroup: {parent: grunt_brain}}
  grunt_wind_up: {$prototype: winding_up, StateGroup: {parent: grunt_brain}, StateLinks: {links: [{to: grunt_swing}]}}
  grunt_swing: {$prototype: following_through, StateGroup: {parent: grunt_brain}, SpawnOnEnter: {beings: [club_swing]}}
  grunt_hurt: {$prototype: reeling, StateGroup: {parent: grunt_brain}}

  # ---- An archer keeps its distance ----

  archer_brain:
    $prototype: state
    StateGroup: {default: archer_roam}
    StateLinks:
      links:
        - {to: archer_hurt, when: stagger_time > 0}
        - {to: archer_back_off, when: foe_distance < 40 until 64 and state_time < 1.2}
        - {to: archer_aim, when: foe_distance < 140 and foe_visible == 1}
        - {to: archer_roam}
  archer_roam: {$prototype: roaming, StateGroup: {parent: archer_brain}}
  archer_back_off:
    $prototype: state
    StateGroup: {parent: archer_brain}
    Desirability: {priority: 4}
    Flee: {}
    Sprite: {animation: walk}
  archer_aim:
    $prototype: winding_up
    StateGroup: {parent: archer_brain, min_time: 0.7}
    StateLinks: {links: [{to: archer_loose}]}
  archer_loose:
    $prototype: following_through
    StateGroup: {parent: archer_brain, min_time: 1.1}
    SpawnOnEnter: {beings: [arrow], attached: false}
  archer_hurt: {$prototype: reeling, StateGroup: {parent: archer_brain}}

  # ---- The captain's shield is down only while he is winded from a charge ----

  captain_brain:
    $prototype: state
    StateGroup: {default: captain_wait}
    StateLinks:
      links:
        - {to: captain_wind_up, when: foe_distance < 64 and foe_visible == 1}
        - {to: captain_hunt, when: foe_distance < 110 until 170}
        - {to: captain_wait}
  captain_wait: {$prototype: state, StateGroup: {parent: captain_brain}}
  captain_hunt: {$prototype: hunting, StateGroup: {parent: captain_brain}}
  captain_wind_up:
    $prototype: winding_up
    StateGroup: {parent: captain_brain, min_time: 0.7}
    StateLinks: {links: [{to: captain_charge}]}
  captain_charge:
    $prototype: following_through
    StateGroup: {parent: captain_brain, min_time: 0.55}
    StateLinks: {links: [{to: captain_winded}]}
    SpawnOnEnter: {beings: [shield_charge]}
    Dash: {}
    MovementProfile: {speed: 150, acceleration: 2000}
    Sprite: {animation: walk}
  captain_winded:
    $prototype: following_through
    StateGroup: {parent: captain_brain, min_time: 1.5}
    Vulnerability: {open: true}
    Sprite: {animation: crouch, tint: "#a6bfff"}
