# Too slow for `make test`; `make faults` runs it.
if(NOT TARGET tenet::play OR NOT TARGET tenet::lua_reader)
  return()
endif()
add_executable(fail_each EXCLUDE_FROM_ALL fail_each.c injection.c exact_arena.c)
tenet_strict(fail_each)
target_link_libraries(fail_each PRIVATE tenet::play tenet_test_support PkgConfig::tenet_lua)
target_link_options(fail_each PRIVATE LINKER:--wrap=tn_lua_allocate)
tenet_use_layers(fail_each base knowledge frame script)
