name: scripted
version: 1.0.0
format: 1
