# What comes of a Touch.
aspects:
  Trigger:
    side: {type: text, default: "", doc: The only side that sets it off; by default anything does}
    once: {type: flag, default: false, doc: It is never vacated}
    occupied: flag = false
    touched: {type: flag, default: false, doc: So far in this step}

  Pickup:
    heals: {type: number, default: 0, min: 0}

  # Takes each Pickup that it touches.
  Collector: {}

signals:
  # The target, a Trigger that was empty, is touched by the other.
  Triggered: {target: entity, other: entity}
  # Nothing touches that Trigger any longer.
  Vacated: {target: entity}
  # The target, a Collector, took a Pickup of that being.
  Collected: {target: entity, item: ref = none}
