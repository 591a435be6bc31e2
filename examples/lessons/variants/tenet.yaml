name: variants
format: 2
