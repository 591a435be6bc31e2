std = "lua54"
max_line_length = 120

-- Annotations declare globals, whose bodies are empty.
files["src/bake/emit/editor"] = {allow_defined_top = true, unused_args = false, ignore = {"131", "241"}}
