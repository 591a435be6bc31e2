name: order
