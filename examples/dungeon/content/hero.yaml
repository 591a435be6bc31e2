beings:
  hero:
    $concepts: [Mobile, Combatant, Visual]
    Side: {name: heroes}
    Controlled: {}
    CameraFocus: {room: [320, 192]}
    MovementProfile: {speed: 72}
    Silhouette: {palette: [0.3, 0.6, 1]}
