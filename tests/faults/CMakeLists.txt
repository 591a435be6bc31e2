# Too slow for `make test`; `make faults` runs it.
add_executable(fail_each EXCLUDE_FROM_ALL fail_each.c exact_arena.c)
tenet_strict(fail_each)
target_link_libraries(fail_each PRIVATE tenet::kit tenet::bake tenet::lua_reader)
tenet_use_layers(fail_each base)
