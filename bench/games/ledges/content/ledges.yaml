beings:
  walker: {$concepts: [Body], Collider: {width: 12, height: 12}, Patrol: {}}
  ledge: {Position: {}, Collider: {width: 96, height: 8}, Platform: {}}
