# shellcheck shell=bash
after() {
    put game/tenet.yaml <<<'{name: game, input: {jump: [Space]}, axes: {run: [[A, D]]}}'
    put game/scripts/witness.lua <<'LUA'
function on_update()
  if pressed("jump") then print("pressed at " .. tick()) end
  if released("jump") then print("released at " .. tick()) end
  if tick() == 61 then print("player 2 runs " .. axis("run", 2)) end
end
LUA
    run 'tenet run game --headless --ticks 61 --input keys'
    printed $'pressed at 31\nreleased at 43\nplayer 2 runs -1'
}
