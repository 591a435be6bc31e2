std = "lua54+tenet"
max_line_length = 120

-- What docs/lua.md gives a script. Each file's own functions are globals, which Tenet finds by name.
stds.tenet = {
  globals = {"state"},
  read_globals = {
    "spawn", "find", "query", "beings", "resource", "of", "about", "publish", "emit", "post", "signals", "tick",
    "held", "pressed", "released", "axis", "start", "stop", "wait", "wait_until", "wait_for", "again", "load_scene",
    "suspend", "save_game", "load_game", "quit", "system", "sensor", "set_animation", "say", "play_sound", "play_music",
    "within", "sees", "path", "tile_at", "tile_class", "set_tile", "blank_layer", math = {fields = {"pow"}},
  },
}
not_globals = {"io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage", "warn"}
allow_defined_top = true
ignore = {"131/on_.*", "212/self"}

files["**/tests/*.lua"] = {read_globals = {"press", "release", "set_axis"}}

-- The benchmark calls these scripts' functions from C.
files["bench"] = {ignore = {"131"}}

-- It runs in stock Lua.
files["tests/script/reference.lua"] = {std = "lua54", read_globals = {"load"}}

-- Annotations declare globals, whose bodies are empty.
files["src/bake/emit/editor"] = {std = "lua54", unused_args = false, ignore = {"131", "142/math", "241"}}
