name: variants
