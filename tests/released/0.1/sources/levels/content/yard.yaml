# A walled yard.
scenes:
  yard:
    $tiles:
      ground:
        legend: {'.': {}, '#': {solid: true}}
        rows: |
          ####################
          #..................#
          #..................#
          #..................#
          #..................#
          #..................#
          #..................#
          #..................#
          #..................#
          #..................#
          ####################

    # The hero hides behind this one.
    cover: {$being: crate, Position: {x: 104, y: 40}}  # not too near the wall
    spare: {$being: crate, Position: {x: 200, y: 40}}
    light:
      $being: lamp
      Position: {x: 264, y: 120}
