name: armed
format: 2
requires: [course, kit]
