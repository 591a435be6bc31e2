aspects:
  Likes: {whom: link}
  Place: {x: number = 1, y: number = 2, z: number = 3}
  Speed: {x: number = 4, y: number = 5, z: number = 6}

beings:
  fan: {Likes: {}}
  idol: {Place: {}}
