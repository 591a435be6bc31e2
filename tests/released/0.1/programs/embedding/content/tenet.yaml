name: fuses
scene: cellar
