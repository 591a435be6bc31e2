# A mod for the towers, whose saves hold changed tiles, a script's state and a sequence in each kind of wait.
name: quake
requires: [towers]
