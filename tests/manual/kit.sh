# shellcheck shell=bash
after() {
    put game/tenet.yaml <<<'{name: game, requires: [kit], scene: garden}'
    run 'tenet new other && tenet run other --headless --ticks 1 --screenshot tiles.png'
    put game/assets/tiles.png <tiles.png
    put game/tests/both.lua <<'LUA'
wait(1)
assert(find("wasp").Position.x < 100, "the wasp seeks the hero")
load_scene("cell")
wait(0.1)
assert(sees({x = 24, y = 24}, {x = 40, y = 24}) and not sees({x = 24, y = 24}, {x = 90, y = 24}), "# is a wall")
LUA
    run 'tenet test game'
    printed '1 passed'
}
