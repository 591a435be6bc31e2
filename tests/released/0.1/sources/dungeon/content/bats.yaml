beings:
  bat:
    $prototype: monster
    $concepts: [Agent, Striker]
    Brain: {state: bat_brain}
    HealthPool: {max: 15}
    MovementProfile: {speed: 58, acceleration: 200}
    StrikeDef: {damage: 3, range: 4, knockback: 110, interval: 1}
    Sprite: {sheet: bat.png, animations: [{name: idle, frames: [0, 1, 2, 1], rate: 10}]}

  bat_brain:
    $prototype: state
    StateGroup: {default: bat_idle}
    StateLinks:
      links:
        - {to: bat_hurt, when: stagger_time > 0}
        - {to: bat_flee, when: health_fraction < 0.5 and foe_distance < 60 until 100}
        - {to: bat_chase, when: health_fraction >= 0.5 and foe_distance < 70 until 120}
        - {to: bat_idle}
  bat_state: {$abstract: true, $prototype: state, StateGroup: {parent: bat_brain}}

  bat_idle: {$prototype: bat_state, Wander: {pace: 0.4, interval: 0.8, rest: 0.2}}
  bat_chase: {$prototype: bat_state, Desirability: {priority: 1}, Seek: {}}
  bat_flee: {$prototype: bat_state, Desirability: {priority: 2}, Flee: {}}
  bat_hurt: {$prototype: [bat_state, reeling]}
