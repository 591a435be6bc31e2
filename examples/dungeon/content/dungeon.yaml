scenes:
  dungeon:
    $tiles:
      ground:
        legend: {"#": {solid: true}, ".": {}}
        rows: |
          ####################
          ####################
          #..................#
          #..................#
          #....#........#....#
          #..................#
          #..................#
          #..................#
          #....#........#....#
          #..................#
          #..................#
          ####################
    hero: {$being: hero, Position: {x: 56, y: 104}}
    grunt: {$being: grunt, Position: {x: 200, y: 72}}
    archer: {$being: archer, Position: {x: 264, y: 104}}
    captain: {$being: captain, Position: {x: 200, y: 136}}
