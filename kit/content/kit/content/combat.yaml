# Blows, and what comes of them.
aspects:
  # Those of one side never hurt each other, and are foes of every other side. A child with none is on its parent's.
  Side:
    name: text

  HealthPool:
    max: {type: number, default: 10, min: 0}
    current: {type: number, default: max, min: 0}
    remains: {type: flag, default: false, doc: Stays in the world when it is dead}

  StrikeDef:
    damage: {type: number, default: 1, min: 0}
    range: {type: number, default: 8, min: 0, doc: How far it reaches from its Position}
    knockback: {type: number, default: 120, min: 0, doc: The speed that it gives}
    interval: {type: number, default: 0.5, min: 0, doc: The seconds before it hits the same target again}
    targets: {type: integer, default: 12, min: 1, max: 12, doc: "The most that it hits in that time, nearest first"}

  Vulnerability:
    open: {type: flag, default: true, doc: False is a raised shield}
    recovery: {type: number, default: 0, min: 0, doc: The seconds for which a hit closes the opening}
    recovering: {type: number, default: 0, min: 0, doc: The seconds of that which are left}

  Invincible: {}

  Knockback:
    scale: {type: number, default: 1, min: 0, doc: The part of a blow's knockback that it takes}
    stagger: {type: number, default: 0.2, min: 0, doc: The seconds for which it slides}
    speed: {type: number, default: 120, min: 0, doc: The knockback of a hit whose source has no StrikeDef}

  StaggerTimer:
    seconds: {type: number, default: 0, min: 0, doc: That are left}
    push: {type: vector2, default: [0, 0], doc: The velocity at which it slides}

  DestructibleConfig:
    hits: {type: integer, default: 1, min: 0, doc: "That it takes to break, unless it has a HealthPool"}

  OnDestroy:
    effect: ref Effect

  # Each of these may be left where it dies or breaks.
  Loot:
    drops:
      type: list
      of:
        being: ref
        chance: {type: number, default: 1, min: 0, max: 1}

  Lifespan:
    seconds: {type: number, default: 0.5, min: 0, doc: That are left}

components:
  # Whom a striker has hit lately, and the seconds until it forgets each.
  Struck:
    targets: {type: list, of: {target: entity, seconds: number}, capacity: 12}
  # From the step of its Death, until it is removed or healed.
  Dead: {}

signals:
  # A blow reached the target. Measurement publishes it, and so may a script.
  Hit: {target: entity, source: entity, damage: number, direction: vector2}
  # That blow counted.
  Hurt: {target: entity, source: entity, damage: number, direction: vector2}
  Death: {target: entity}

concepts:
  Combatant: [HealthPool]
  Striker: [StrikeDef, Struck]
  Vulnerable: [Vulnerability]
  Knockable: [Knockback, StaggerTimer]
  Breakable: [DestructibleConfig, OnDestroy]
  Effect: [Lifespan]
