# Makes, moves and ends every kind of link, and changes watched components, in each tick. It plays as a mod of the dungeon.
name: guild
version: 1.0.0
format: 2
requires: [kit]
