aspects:
  Input: {use: ref Behaviour}
  Haunt: {jump_rate: number = 0.5}
beings:
  haunting: {$concepts: [Behaviour], Haunt: {}}
  ghost: {Input: {use: haunting}}
