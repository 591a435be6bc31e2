resources:
  Record: {$profile: true, shots: integer}
