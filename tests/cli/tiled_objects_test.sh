#!/bin/bash
# What a Tiled object becomes once its being is known: terrain, a route, a sprite on its feet, or scenery.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

flag() { echo "<properties><property name='$1' type='bool' value='true'/></properties>"; }
flipped=2147483648

# The tiles are 1 plain, 2 a slope, 3 one-way, 4 a ramp by its shape, and 5 a tree that is no being.
put_layers() {
    put g/tenet.yaml <<<'{name: g, format: 2, requires: [platformer]}'
    put g/assets/art.pgm <<<'P5 2 2 255 abcd'
    put g/assets/art/feet.json <<'JSON'
{"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}], "meta": {"image": "../art.pgm", "slices": [{"name": "origin",
 "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 2}}]}]}}
JSON
    put g/content/beings.yaml <<'YAML'
beings:
  hero: {$concepts: [Body], Collider: {width: 2, height: 2, offset: [0, -1]}}
  lift: {$concepts: [MovingPlatform], Collider: {width: 32, height: 6}}
  statue: {Position: {}, Sprite: {sheet: art/feet.json}, Collider: {width: 8, height: 16, offset: [2, -8]}}
YAML
    local ramp="<objectgroup><object y='16'><polygon points='0,0 16,-16 16,0'/></object></objectgroup>"
    put g/content/m.tmx <<XML
<map tilewidth="16" tileheight="16" width="20" height="20">
<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="8">
<tile id="1" type="${slope:-slope_up}"/><tile id="2">$(flag one_way)</tile>
<tile id="3" type="one_way">$ramp</tile><tile id="4" type="tree">$ramp</tile></tileset>
$1</map>
XML
}

put_objects() { put_layers "<objectgroup>$1</objectgroup>"; }

# Drops a body 2 px wide from X, 0 through LAYERS, and prints where its feet end and whether it was harmed.
drop_through() {
    put_layers "$2<objectgroup><object id='99' name='hero' type='hero' x='$1'><point/></object>
        <object id='98' x='-100' y='200' width='400' height='9'>$(flag solid)</object></objectgroup>"
    put g/scripts/main.lua <<'LUA'
local harmed = false
function on_harmed() harmed = true end
function on_update()
  if tick() == 80 then print(("%.0f"):format(find("hero").Position.y), harmed) end
end
LUA
    exits 0 run g --headless --ticks 90
    same "$(xargs <out)$(cat err)" "$3"
}

drop() { drop_through "$1" "<objectgroup>$2</objectgroup>" "$3"; }

# Prints Lua's expressions at the start, where `it` is the object of that name.
starts_with() {
    put g/scripts/main.lua <<<"function on_start() local it = find('it') print($1) end"
    exits 0 run g --headless --ticks 1
    same "$(sed -E 's/\.0\b//g' out | xargs)$(cat err)" "$2"
}

test_a_class_of_terrain_keeps_the_shape_that_was_drawn() {
    drop 19 "<object type='one_way' y='100'><polygon points='0,0 200,-100 200,0'/></object>" "90 false"
    drop 19 "<object type='one_way' y='80'><polyline points='0,0 200,0'/></object>" "80 false"
    drop 19 "<object type='one_way' y='100' width='99' height='4' rotation='-45'/>" "80 false"
    drop 3 "<object type='one_way' gid='4' y='100'/>" "96 false"
    local wedge="<object type='hazard' y='250'><polygon points='0,0 200,0 200,-200'/></object>"
    drop 10 "$wedge" "200 false"
    drop 150 "$wedge" "200 true"
}

test_a_tile_object_is_flipped_turned_and_stretched() {
    drop 3 "<object gid='2' y='100'/>" "96 false"
    drop 3 "<object gid='$((flipped + 2))' y='100'/>" "86 false"
    drop 3 "<object gid='2' x='16' y='84' rotation='180'/>" "84 false"
    drop 60 "<object gid='3' y='100' width='64' height='32'/>" "68 false"
}

test_a_property_of_terrain_needs_no_solid_layer() {
    local box="y='80' width='64' height='8'"
    drop 20 "<object $box>$(flag hazard)</object>" "200 true"
    drop 20 "<object $box>$(flag ladder)</object>" "80 false"
    drop 20 "$(flag one_way)<object $box/>" "80 false"
    drop 20 "<object type='statue' $box>$(flag hazard)</object>" "80 true"
    drop 8 "<object gid='3' y='100'/>" "84 false"
}

test_without_the_platformer_those_properties_are_the_games_own() {
    put_objects "<object name='it' width='8' height='8'>$(flag hazard)</object>"
    put g/tenet.yaml <<<'{name: g, format: 2}'
    put g/content/beings.yaml <<<'beings: {hazard: {Position: {}, Collider: {}}}'
    starts_with "it.Collider, map_properties('object', it).hazard" "nil true"
}

test_a_pivot_stands_where_it_lies_in_the_object() {
    local fields='it.Position.x, it.Position.y, it.Collider.offset.x, it.Collider.offset.y'
    put_objects "<object name='it' type='statue' gid='1' y='100'/>"
    starts_with "$fields" "8 100 2 -8"
    put_objects "<object name='it' type='statue' gid='$((flipped + 1))' y='100' width='32' height='48'/>"
    starts_with "$fields" "16 100 -4 -24"
    put_objects "<object name='it' type='statue' gid='4' y='100'/>"
    starts_with "$fields" "8 100 0 -8"
    put_objects "<object name='it' type='statue' y='60' width='20' height='40'/>"
    starts_with "$fields" "10 100 0 -20"
}

test_a_route_with_a_lifts_class_starts_at_its_first_point() {
    local fields='it.Position.x, it.Position.y, it.Collider.width, it.Shuttle.loop, it.MapOutline'
    put_objects "<object name='it' type='lift' x='50' y='100'><polyline points='0,0 100,0 100,-50'/></object>"
    starts_with "$fields" "50 100 32 false nil"
    put_objects "<object name='it' type='lift' x='50' y='100'><polygon points='0,0 100,0 100,-50'/></object>"
    starts_with "$fields" "50 100 32 true nil"
}

test_a_class_of_a_tile_or_of_the_project_need_be_no_being() {
    put g/g.tiled-project <<'JSON'
{"propertyTypes": [{"name": "Wall", "type": "class", "members": [{"name": "solid", "type": "bool", "value": true}]},
 {"name": "ghost", "type": "class", "members": [{"name": "$from_content", "type": "bool", "value": true}]}]}
JSON
    drop 20 "<object type='Wall' y='80' width='64' height='8'/>" "80 false"
    drop 3 "<object gid='5' y='100'/>" "96 false"
    for class in Fence ghost; do
        put_objects "<object type='$class'/>"
        exits 1 check g
        holds err "the class '$class' is no being"
    done
}

test_a_misspelt_class_of_a_tile_is_placed() {
    slope='Slope Up' put_objects ''
    exits 1 check g
    holds err "m.tmx:3:"
    holds err "the tile 1 of the tileset 'ground' has the class 'Slope Up'"
}

test_an_animation_that_is_not_there_is_one_warning() {
    put_objects "<object name='it' type='statue'/>"
    put g/scripts/main.lua <<'LUA'
function on_update() find("it").Sprite.animation = tick() % 2 == 0 and "nope" or "all" end
LUA
    exits 0 run g --headless --ticks 9
    same "$(grep -c "has no animation" err)" 1
    holds err "the Sprite of 'statue' has no animation 'nope'"
}

test_a_lone_map_shows_an_object_outside_its_layers() {
    for x in 900 -900; do
        put m.tmx <<XML
<map tilewidth="16" tileheight="16" width="1" height="1">
<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="1"/>
<layer width="1" height="1"><data encoding="csv">1</data></layer>
<objectgroup><object gid="1" x="$x" y="16" width="64" height="64"/></objectgroup></map>
XML
        exits 0 run m.tmx --headless --ticks 1 --screenshot "at$x.png"
    done
    same "$(cmp -s at900.png at-900.png || echo differ)" differ
}

run_tests
