name: lifetimes
format: 2
