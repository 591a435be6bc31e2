aspects:
  # A CameraFocus or an OnScreen, on this entity or below it, counts only on the machine at which this player sits.
  ForPlayer:
    player: {type: integer, default: 1, min: 1, max: 8}
