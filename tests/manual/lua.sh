# shellcheck shell=bash
after() {
    put game/tenet.yaml <<<'{name: game, format: 2, requires: [kit]}'
    put game/content/things.yaml <<'YAML'
aspects: {Walker: {speed: number}, Worth: {}, Health: {max: number = 9, now: number = max}}
beings:
  hurt: {$concepts: [Sensor]}
  body: {Position: {}, Collider: {solid: false}}
  monster: {$prototype: body, $concepts: [Combatant]}
  goblin: {Position: {}}
  coin: {$prototype: body, Worth: {}}
  hero: {$prototype: body, Walker: {speed: 60}, Health: {}, Script: {use: hero.lua}}
  door: {$prototype: body, Sprite: {animations: [{name: open}]}, Script: {use: door.lua}}
YAML
    put game/tests/examples.lua <<'LUA'
local hero, coin = spawn("hero", 0, 0), spawn("coin", 60, 0)
set_axis("move_x", 1)
wait(1)
set_axis("move_x", 0)
assert(not coin:alive(), "the hero walks, and takes the coin")
local ghost = spawn("ghost", hero.Position.x, 0)
wait(0.1)
ghost:destroy()
assert(hero.Health.now < 9, "the ghost's touch is a hit, and a hit wounds")
local door = spawn("door", hero.Position.x, 0)
wait(1.5)
local goblins = 0
for each in query("Position") do goblins = goblins + (each:being() == "goblin" and 1 or 0) end
assert(door.Sprite.animation == "open" and goblins == 1, "the door opens, and lets in " .. goblins)
local rung = 0
local alarm = require("alarm").new(1, function() rung = rung + 1 end)
for _ = 1, 4 do alarm:update(0.5) end
assert(rung == 1, "the alarm rings once")
LUA
    run 'tenet check --strict game && tenet test game'
    printed '2 passed'
    run 'tenet verify game --ticks 5'

    put shake.lua <<<'function on_start() rumble(0.5) end'
    run 'tenet bake shake.lua -o shake.pack'
    halve rumble.c
    run_c <<'C'
#include <tenet/kit.h>
#include <tenet/script.h>
#include <tenet/tenet.h>
static void shake_pad(const char *pad, double strength) { printf("%s shakes by %g\n", pad, strength); }
#include "rumble.top"
int main(void) {
    char pad[] = "the pad";
    tn_knowledge *knowledge = tn_load_pack(&(tn_pack_desc){.path = "shake.pack"});
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_to(stderr)});
#include "rumble.rest"
    return tn_single_step(tn_runtime_new(setup)).status;
}
C
    printed 'the pad shakes by 0.5'
}
