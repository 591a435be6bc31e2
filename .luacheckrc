std = "lua54+tenet"
max_line_length = 120

-- What docs/lua.md gives a script. Each file's own functions are globals, which Tenet finds by name.
stds.tenet = {
  globals = {"state"},
  read_globals = {
    "spawn", "find", "query", "beings", "resource", "of", "about", "publish", "emit", "post", "signals", "tick",
    "held", "pressed", "released", "axis", "start", "stop", "wait", "wait_until", "wait_for", "again", "load_scene",
    "forget_scene", "remembers_scene",
    "suspend", "save_game", "load_game", "quit", "system", "sensor", "set_animation", "say", "play_sound", "play_music",
    "within", "sees", "path", "tile_at", "tile_class", "set_tile", "blank_layer", "unpack", "loadstring",
    "delete_save", "list_saves", "copy_of",
    "map_properties", "choose", "show_options", "has_player", "host_game", "join_game", "watch_game", "leave_game",
    math = {fields = {"pow", "atan2", "log10", "frexp", "ldexp"}},
  },
}
not_globals = {"io", "os", "debug", "package", "loadfile", "dofile", "warn"}
allow_defined_top = true
ignore = {"131/on_.*", "212/self"}

files["**/tests/*.lua"] = {read_globals = {"press", "release", "set_axis", "pick", "open_menu", "join", "leave"}}

-- The benchmark calls these scripts' functions from C.
files["bench"] = {ignore = {"131"}}

-- It runs in stock Lua.
files["tests/script/reference.lua"] = {std = "lua54"}

-- A test calls each one's function from C.
files["tests/script/stock.lua"] = {ignore = {"131"}}
files["tests/script/programs.lua"] = {ignore = {"131"}}

-- Annotations declare globals, whose bodies are empty.
files["src/emit/editor"] = {std = "lua54", unused_args = false, ignore = {"131", "142/math", "241"}}
