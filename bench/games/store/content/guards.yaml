aspects:
  Senses: {distance: number = 0, health: number = 1, noise: number = 0}

beings:
  distance: {$concepts: [Sensor]}
  health: {$concepts: [Sensor]}
  noise: {$concepts: [Sensor]}

  idle:
    $concepts: [State]
    StateLinks:
      links:
        - {to: flee, when: health < 0.2}
        - {to: chase, when: distance < 0.3 or noise > 0.9}
  chase:
    $concepts: [State]
    StateLinks:
      links:
        - {to: flee, when: health < 0.2}
        - {to: idle, when: distance > 0.6 and noise < 0.9}
  flee:
    $concepts: [State]
    StateLinks:
      links:
        - {to: chase, when: health > 0.5 and distance < 0.3}
        - {to: idle, when: health > 0.5}

  guard: {$concepts: [Agent], Brain: {state: idle}, Senses: {}}
