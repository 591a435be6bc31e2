name: door
format: 2
