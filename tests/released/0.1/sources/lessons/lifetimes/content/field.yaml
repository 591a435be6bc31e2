aspects:
  Aim: {at: entity}
  Fuse: {ticks: integer}
  Purse: {holds: ref}

beings:
  coin: {Script: {use: coin.lua}}
  goblin: {Purse: {holds: coin}, Script: {use: goblin.lua}}
  rocket: {Aim: {}, Fuse: {ticks: 2}, Script: {use: rocket.lua}}
  archer: {Aim: {}, Script: {use: archer.lua}}

scenes:
  field:
    rocket: {$being: rocket, Aim: {at: goblin}}
    goblin: {$being: goblin}
    archer: {$being: archer, Aim: {at: goblin}}
