name: linked
version: 1.0.0
format: 2
