# The fox's Position is at its feet, where its sheet has its pivot.
aspects:
  Traveller:
    checkpoint: {type: vector2, default: [0, 0], doc: Where it comes back after a tumble}

beings:
  fox:
    $concepts: [Body, Combatant, Agent]
    Collider: {width: 10, height: 14, offset: [0, -7]}
    Sprite: {sheet: fox.json, animation: stand, layer: 1}
    Run: {speed: 105}
    Jump: {height: 54, time: 0.36}
    WallSlide: {}
    WallJump: {push: 130}
    Climb: {speed: 70}
    Side: {name: fox}
    HealthPool: {max: 1, remains: true}
    Collector: {}
    Traveller: {}
    CameraFocus: {zoom: 2, lag: 0.1}
    CameraLead: {dead_zone: [24, 48], ahead: [36, 0]}
    Brain: {state: fox_playing}
    Script: {use: fox.lua}

  # Each state plays one tag of the sheet. Of the links that pass, that with the highest priority wins.
  fox_playing:
    $concepts: [State]
    PlayerInput: {}
    StateGroup: {default: fox_standing}
    StateLinks:
      links:
        - {to: fox_hurt, when: health_fraction == 0}
        - {to: fox_climbing, when: is_climbing > 0 and speed_y != 0}
        - {to: fox_clinging, when: is_climbing > 0 and speed_y == 0}
        - {to: fox_sliding, when: is_sliding > 0}
        - {to: fox_rising, when: on_ground == 0 and speed_y < 0}
        - {to: fox_falling, when: on_ground == 0 and speed_y >= 0}
        - {to: fox_running, when: on_ground > 0 and (speed_x > 10 or speed_x < -10)}
        - {to: fox_standing, when: on_ground > 0 and speed_x <= 10 and speed_x >= -10}
  fox_pose: {$abstract: true, $concepts: [State], StateGroup: {parent: fox_playing}}
  fox_standing: {$prototype: fox_pose, Sprite: {animation: stand}}
  fox_running: {$prototype: fox_pose, Sprite: {animation: run}}
  fox_rising: {$prototype: fox_pose, Sprite: {animation: rise}}
  fox_falling: {$prototype: fox_pose, Sprite: {animation: fall}}
  fox_sliding: {$prototype: fox_pose, Sprite: {animation: slide}, Desirability: {priority: 1}}
  fox_climbing: {$prototype: fox_pose, Sprite: {animation: climb}, Desirability: {priority: 2}}
  fox_clinging: {$prototype: fox_pose, Sprite: {animation: cling}, Desirability: {priority: 2}}

  fox_hurt:
    $concepts: [State]
    Desirability: {priority: 3}
    Sprite: {animation: hurt}
    Gravity: {acceleration: 0}
    StateLinks: {links: [{to: fox_playing, when: health_fraction > 0}]}
  fox_home: {$concepts: [State], Sprite: {animation: cheer}}
