# Six rooms, each a screen of 320 by 192. The hero starts at the bottom left, and the captain waits at the top left.
scenes:
  dungeon:
    $tiles:
      ground:
        rows: |
          ########################################
          #====!==!==!==!====##==================#
          #%_______[]________##%________________O#
          #..,.....[]....;...##.OB..,......,...BB#
          #...I....[]....I...##.B....BB..OB...;..#
          #........[].,......##...;..O....B......#
          #.;......[]........##......B..,.O..,...#
          #...I....[]....I.,.##.,....BOBBBB......#
          #......,.[]........##O.......;......x..#
          #.x......[]...;....##BB..,........,...O#
          #........[].....x..##OBB......,......OO#
          #########[]##################..#########
          #########[]##################..#########
          #=======![]!=======##===!====..====!===#
          #%_______.._______"##________.,________#
          #."..+..".,..+..+..##..,..........;....#
          #..x.".......".....==....##......##....#
          #.+..+...;."...x...__..;.==...,..==....#
          #".....,"..........,.....__......__..,.#
          #.+."+......"+..+...,......x...........#
          #...;..."x.........##....I..,.....I....#
          #.+..+."....,+."+..##.;...........,....#
          #"..".....;.....".x##......,.......x...#
          #############################..#########
          #############################..#########
          #==================##=====!==..==!=====#
          #%_________________##________..______OO#
          #O..,.....;.....,..##...,.......;.....B#
          #............."....==.......,..........#
          #.".....,..........__...;I........I.,..#
          #...........;......,.,.........,.......#
          #..;..."...................;...........#
          #..........,.....x.##....I....x...I....#
          #B..,..........;...##..,............;.B#
          #BO....."...,......##.......,........OB#
          ########################################
        legend:
          '#': {sheet: tiles.png, frame: 0, solid: true}  # the top of a wall
          '=': {sheet: tiles.png, frame: 1, solid: true}  # its face
          '!': {sheet: tiles.png, frame: 2, solid: true}  # a banner
          '.': {sheet: tiles.png, frame: 3}
          ',': {sheet: tiles.png, frame: 4}
          ';': {sheet: tiles.png, frame: 5}
          '_': {sheet: tiles.png, frame: 6}               # in a wall's shadow
          '"': {sheet: tiles.png, frame: 7}               # moss
          'x': {sheet: tiles.png, frame: 8}               # bones
          '%': {sheet: tiles.png, frame: 9}               # a cobweb
          '[': {sheet: tiles.png, frame: 10}              # carpet
          ']': {sheet: tiles.png, frame: 11}
          'O': {sheet: tiles.png, frame: 12, solid: true} # a barrel
          'B': {sheet: tiles.png, frame: 13, solid: true} # a crate
          '+': {sheet: tiles.png, frame: 14, solid: true} # a grave
          'I': {sheet: tiles.png, frame: 15, solid: true} # a pillar

    hall: {$being: room, Position: {x: 160, y: 488}, Room: {name: The Keeper's Hall}}
    hero: {$being: hero, Position: {x: 62, y: 492}}
    campfire: {$being: campfire, Position: {x: 80, y: 492}}
    keeper: {$being: keeper, Position: {x: 84, y: 470}}
    hall_left_torch: {$being: torch, Position: {x: 88, y: 408}}
    hall_right_torch: {$being: torch, Position: {x: 232, y: 408}}
    hall_pot: {$being: pot, Position: {x: 136, y: 426}}
    hall_second_pot: {$being: pot, Position: {x: 150, y: 426}}
    hall_third_pot: {$being: healing_pot, Position: {x: 294, y: 550}}
    hall_bat: {$being: bat, Position: {x: 232, y: 468}}
    hall_second_bat: {$being: bat, Position: {x: 250, y: 524}}

    guardroom: {$being: room, Position: {x: 480, y: 488}, Room: {name: The Guardroom}}
    door: {$being: door, Position: {x: 480, y: 410}}
    lever: {$being: lever, Position: {x: 568, y: 428}, Lever: {door: door}}
    guardroom_left_torch: {$being: torch, Position: {x: 392, y: 408}}
    guardroom_right_torch: {$being: torch, Position: {x: 568, y: 408}}
    guardroom_grunt: {$being: grunt, Position: {x: 480, y: 484}}
    guardroom_second_grunt: {$being: grunt, Position: {x: 520, y: 524}}
    guardroom_archer: {$being: archer, Position: {x: 584, y: 504}}
    guardroom_pot: {$being: healing_pot, Position: {x: 346, y: 550}}
    guardroom_second_pot: {$being: pot, Position: {x: 360, y: 550}}

    gallery: {$being: room, Position: {x: 480, y: 296}, Room: {name: The Gallery}}
    turret: {$being: turret, Position: {x: 480, y: 276}}
    gallery_left_torch: {$being: torch, Position: {x: 440, y: 216}}
    gallery_right_torch: {$being: torch, Position: {x: 520, y: 216}}
    gallery_archer: {$being: archer, Position: {x: 592, y: 252}}
    gallery_grunt: {$being: grunt, Position: {x: 372, y: 244}}
    gallery_second_grunt: {$being: grunt, Position: {x: 480, y: 240}}
    gallery_bat: {$being: bat, Position: {x: 380, y: 342}}
    gallery_pot: {$being: pot, Position: {x: 614, y: 358}}
    gallery_second_pot: {$being: healing_pot, Position: {x: 614, y: 344}}

    store: {$being: room, Position: {x: 480, y: 104}, Room: {name: The Storeroom}}
    golden_heart: {$being: golden_heart, Position: {x: 480, y: 98}}
    store_left_torch: {$being: torch, Position: {x: 376, y: 24}}
    store_right_torch: {$being: torch, Position: {x: 584, y: 24}}
    store_grunt: {$being: grunt, Position: {x: 580, y: 90}}
    store_bat: {$being: bat, Position: {x: 390, y: 90}}
    store_second_bat: {$being: bat, Position: {x: 480, y: 44}}
    store_pot: {$being: pot, Position: {x: 456, y: 88}}
    store_second_pot: {$being: pot, Position: {x: 504, y: 88}}
    store_third_pot: {$being: pot, Position: {x: 392, y: 166}}
    store_fourth_pot: {$being: pot, Position: {x: 582, y: 166}}

    crypt: {$being: room, Position: {x: 160, y: 296}, Room: {name: The Crypt}}
    crypt_left_torch: {$being: torch, Position: {x: 104, y: 216}}
    crypt_right_torch: {$being: torch, Position: {x: 216, y: 216}}
    crypt_ghost: {$being: ghost, Position: {x: 180, y: 282}}
    crypt_second_ghost: {$being: ghost, Position: {x: 70, y: 296}}
    crypt_third_ghost: {$being: ghost, Position: {x: 140, y: 342}}
    crypt_bat: {$being: bat, Position: {x: 130, y: 260}}
    crypt_second_bat: {$being: bat, Position: {x: 200, y: 350}}
    crypt_pot: {$being: healing_pot, Position: {x: 26, y: 248}}
    crypt_second_pot: {$being: healing_pot, Position: {x: 240, y: 234}}

    throne_room: {$being: room, Position: {x: 160, y: 104}, Room: {name: The Captain's Hall}}
    captain: {$being: captain, Position: {x: 160, y: 56}}
    throne_room_left_torch: {$being: torch, Position: {x: 56, y: 24}}
    throne_room_right_torch: {$being: torch, Position: {x: 264, y: 24}}
    throne_room_archer: {$being: archer, Position: {x: 44, y: 56}}
    throne_room_second_archer: {$being: archer, Position: {x: 276, y: 56}}
    throne_room_grunt: {$being: grunt, Position: {x: 112, y: 96}}
    throne_room_second_grunt: {$being: grunt, Position: {x: 208, y: 96}}
    throne_room_pot: {$being: healing_pot, Position: {x: 26, y: 166}}
    throne_room_second_pot: {$being: healing_pot, Position: {x: 294, y: 166}}

    gloom: {$being: gloom}
    hearts: {$being: hearts, Meter: {source: hero}}
    purse: {$being: purse}
    room_name: {$being: room_name}
    title_screen: {$being: title_screen}
    pause_screen: {$being: pause_screen}
    resume: {$being: pause_choice, $parent: pause_screen, Position: {y: -8}, Label: {text: Resume}}
    restart: {$being: pause_choice, $parent: pause_screen, Position: {y: 24}, Label: {text: Start again}}
    leave: {$being: pause_choice, $parent: pause_screen, Position: {y: 56}, Label: {text: Quit}}
    win_screen: {$being: win_screen}
    tally: {$being: words, $parent: win_screen, Position: {y: 12}}
    loss_screen: {$being: loss_screen}
