aspects: {Position: {x: number = 0, y: number = 0}, Velocity: {x: number}}
components: {Figure: {to: vector2}}
signals: {Landed: {target: entity}}
beings: {keyboard: {$concepts: [Behaviour]}}
scenes: {track: {ghost: {$being: ghost, Position: {}, Velocity: {x: 60}}}}
