aspects:
  Adventurer:
    awake: {type: flag, default: false, doc: False while the title shows}
    coins: integer = 0

beings:
  hero:
    $prototype: body
    $concepts: [Agent]
    Brain: {state: hero_resting}
    Adventurer: {}
    Side: {name: heroes}
    HealthPool: {max: 60, remains: true}
    Vulnerability: {recovery: 0.8}
    MovementProfile: {speed: 78, acceleration: 900, friction: 900}
    Collector: {}
    CameraFocus: {zoom: 2, room: [320, 192], lag: 0.35}
    Script: {use: hero.lua}
    Sprite:
      sheet: hero.png
      animations:
        - {name: idle_down, frames: [0, 1], rate: 2}
        - {name: idle_side, frames: [5, 6], rate: 2}
        - {name: idle_up, frames: [10, 11], rate: 2}
        - {name: walk_down, frames: [2, 1, 3, 1], rate: 10}
        - {name: walk_side, frames: [7, 6, 8, 6], rate: 10}
        - {name: walk_up, frames: [12, 11, 13, 11], rate: 10}
        - {name: swing_down, frames: [4]}
        - {name: swing_side, frames: [9]}
        - {name: swing_up, frames: [14]}
        - {name: roll, frames: [15, 16, 17, 18], rate: 14}
        - {name: rest, frames: [19]}

  is_awake: {$concepts: [Sensor], Probe: {field: Adventurer.awake}}
  attack_pressed: {$concepts: [Sensor], ActionProbe: {action: attack}}
  roll_pressed: {$concepts: [Sensor], ActionProbe: {action: roll}}

  # With no Side she is nobody's foe, so the monsters roam on under the title.
  hero_resting:
    $prototype: state
    StateLinks: {links: [{to: hero_brain, when: is_awake == 1}]}
    Side: {name: ""}
    Invincible: {}
    Sprite: {animation: rest}

  hero_brain:
    $prototype: state
    StateGroup: {default: hero_idle}
    StateLinks:
      links:
        - {to: hero_fallen, when: health_fraction <= 0}
        - {to: hero_hurt, when: stagger_time > 0}
        - {to: hero_roll, when: roll_pressed == 1}
        - {to: hero_swing, when: attack_pressed == 1}
        - {to: hero_walk, when: stick_tilt > 0.1}
        - {to: hero_idle}
  hero_state: {$abstract: true, $prototype: state, StateGroup: {parent: hero_brain}}

  hero_idle: {$prototype: hero_state}
  hero_walk: {$prototype: hero_state, Desirability: {priority: 1}, Controlled: {}, Sprite: {animation: walk}}
  hero_swing:
    $prototype: hero_state
    StateGroup: {min_time: 0.25}
    Desirability: {priority: 2}
    SpawnOnEnter: {beings: [sword_swing]}
    Sprite: {animation: swing}
  hero_roll:
    $prototype: hero_state
    StateGroup: {min_time: 0.3}
    Desirability: {priority: 3}
    SpawnOnEnter: {beings: [dust], attached: false}
    Invincible: {}
    Dash: {}
    MovementProfile: {speed: 160, acceleration: 4000}
    Sprite: {animation: roll}
  hero_hurt: {$prototype: [hero_state, reeling]}
  hero_fallen: {$prototype: hero_state, StateGroup: {tier: 2}, Sprite: {animation: rest, tint: "#998cbf"}}
