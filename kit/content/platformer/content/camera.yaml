aspects:
  # Beside a CameraFocus: the camera lets it move a little, and shows more of where it is going.
  CameraLead:
    dead_zone: {type: vector2, default: [24, 64], min: 0, doc: The box in which it moves with the camera still}
    ahead: {type: vector2, default: [40, 0], min: 0, doc: How far the camera looks past it}
    seconds: {type: number, default: 0.8, min: 0, doc: About how long that look takes to swing round}

resources:
  # The presentation world's own.
  ViewLead:
    middle: {type: vector2, doc: Of the dead zone}
    way: {type: vector2, doc: In which that was last pushed}
    ahead: vector2
