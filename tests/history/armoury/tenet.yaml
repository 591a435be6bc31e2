name: armoury
format: 2
