name: order
format: 2
