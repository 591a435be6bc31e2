resources:
  Record: {$profile: true, best: integer}
