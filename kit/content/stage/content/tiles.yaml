# What play has done to the scene's tile layers. It lives on entities, so it is state, and goes with the scene.
components:
  # One block of 16 by 16 cells, row by row and with their flips, in place of the designed ones.
  TilePatch:
    layer: integer
    column: {type: integer, doc: "Of its top left cell, and a multiple of 16"}
    row: integer
    cells: {type: list, of: integer, capacity: 256}

  # A layer that a script made, with cell (0, 0) at the origin. Its cells are patches, and its tiles the scene's.
  BlankLayer:
    name: text
    layer: {type: integer, doc: Counts on from the scene's own}
    columns: integer
    rows: integer
    cell_width: number
    cell_height: number
    solid: flag
    above: flag

resources:
  # Finds the two above without a search.
  TileChanges:
    layers: list of entity
    patches: {type: list, of: {layer: integer, column: integer, row: integer, patch: entity}}
    count: {type: integer, doc: How many changes there have been}
