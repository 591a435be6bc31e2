name: maps
format: 2
requires: [course]
