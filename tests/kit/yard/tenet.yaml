name: yard
format: 2
requires: [kit]
