#!/bin/bash
# What a Tiled map holds, as scripts and saves meet it.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

put_map() {
    put g/tenet.yaml <<<$'name: g\nformat: 2\nscreen: [64, 64]'
    put g/content/m.tmx <<'XML'
<map tilewidth="16" tileheight="16" infinite="1">
  <properties>
    <property name="gravity" type="float" value="9.5"/><property name="fog" type="color" value="#80102030"/>
    <property name="boss" type="object" value="1"/><property name="music" type="file" value=""/>
    <property name="waves" type="list"><item type="int" value="3"/>
      <item type="class"><properties><property name="wild" type="bool" value="true"/></properties></item></property>
  </properties>
  <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2">
    <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
  <layer name="ground"><properties><property name="next" type="file" value="cave.tmx"/></properties></layer>
  <objectgroup><object id="1" name="chief"><properties><property name="says">two
lines</property></properties></object></objectgroup>
</map>
XML
}

test_scripts_read_properties_from_sources_and_from_a_pack() {
    put_map
    put g/scripts/main.lua <<'LUA'
function on_start()
  local map = map_properties()
  print(map.gravity, map.fog, map.boss, map.music, map.waves[1], map.waves[2].wild)
  print(map_properties("layer", "ground").next, map_properties("tile", 2).solid, next(map_properties("tile", 1)))
  print(map_properties("object", find("chief")).says == "two\nlines", next(map_properties("object", "nobody")))
  print(pcall(map_properties, "layer", 1))
end
LUA
    exits 0 bake g -o g.pack
    for game in g g.pack; do
        exits 0 run "$game" --headless --ticks 1
        same "$(head -n 3 out | xargs)" "9.5 #10203080 chief nil 3 true cave.tmx true nil true nil"
        holds out 'map_properties takes nothing, or "tile" and an id'
    done
}

test_a_script_of_format_1_may_own_the_name() {
    put_map
    put g/tenet.yaml <<<'name: g'
    put g/scripts/main.lua <<<$'map_properties = map_properties or 7\nfunction on_start() print(map_properties) end'
    exits 0 run g --headless --ticks 1
    same "$(cat out)" 7
}

test_what_is_set_past_the_edge_of_an_infinite_layer_is_saved() {
    put_map
    put g/scripts/main.lua <<'LUA'
function on_start() set_tile("ground", -40, 70, 2) end
function on_update() print(tile_at("ground", -40, 70), sees({x = -650, y = 1128}, {x = -600, y = 1128})) end
LUA
    exits 0 run g --headless --ticks 1 --save one.save
    exits 0 run g --headless --ticks 1 --load one.save
    same "$(xargs <out)$(cat err)" "2 false"
}

run_tests
