name: stage
version: 0.1.0
format: 1
