name: arena
requires: [kit]
screen: [160, 128]
input: {attack: [Space]}
