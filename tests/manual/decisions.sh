# shellcheck shell=bash
after() {
    put field.lua <<'LUA'
sensor("wolves", function() return ({200, 200, 50, 100, 151})[tick()] end)
function on_start() sheep = spawn("sheep") end
function on_late_update() print(tick() .. " " .. sheep.Brain.state .. " " .. sheep.Legs.speed) end
LUA
    run 'tenet run sheep.yaml field.lua --headless --ticks 5'
    printed $'2 dozing 20\n3 bolting 120\n4 bolting 120\n5 dozing 20'
}
