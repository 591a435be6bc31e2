# Each NAME_fuzz.c is a libFuzzer target, whose first inputs are in seeds/NAME. Without TENET_FUZZ it is linked to
# replay.c instead, so every build of the tests runs the seeds.
option(TENET_FUZZ "Link the fuzz targets to libFuzzer" OFF)
set(TENET_FUZZ_RUNS 20000 CACHE STRING "How many inputs the test of each fuzz target tries")

set(layers "")
foreach(layer base knowledge bake world frame history script edit lua_reader)
  if(TARGET tenet_${layer})
    list(APPEND layers ${layer})
  endif()
endforeach()

add_library(fuzz_replay STATIC replay.c)
tenet_strict(fuzz_replay)
tenet_use_layers(fuzz_replay base)
add_custom_target(fuzz_targets)

file(GLOB sources CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(REGEX REPLACE "_fuzz$" "" name ${name})
  string(REPLACE diff save seeds ${name}) # both read saves
  set(seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${seeds})
  add_executable(fuzz_${name} ${source})
  add_dependencies(fuzz_targets fuzz_${name})
  tenet_strict(fuzz_${name})
  tenet_use_layers(fuzz_${name} ${layers})
  target_include_directories(fuzz_${name} PRIVATE ..)
  if(TENET_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    # A target that bakes or plays each input tries fewer, in about the same time.
    set(runs ${TENET_FUZZ_RUNS})
    if(name MATCHES "^(yaml|json|prefab|sheet|tmx|tmj|manifest|save|diff|level_save|recording|script_state|lua_text|input)$")
      math(EXPR runs "${runs} / 8")
    elseif(name STREQUAL "lua_content")
      math(EXPR runs "${runs} / 50")
    endif()
    # libFuzzer adds its finds to the first folder. That is emptied first, so that each run starts alike.
    add_test(NAME fuzz.${name} COMMAND sh -c "rm -rf found/$0 && mkdir -p found/$0 && exec \"$@\"" ${name}
      $<TARGET_FILE:fuzz_${name}> -seed=1 -runs=${runs} -timeout=20 -verbosity=0 -print_funcs=0
      found/${name} ${seeds})
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
    add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${seeds})
  endif()
endforeach()

foreach(name save diff level_save recording)
  target_compile_definitions(fuzz_${name} PRIVATE HISTORY_TESTS="${PROJECT_SOURCE_DIR}/tests/history")
  target_link_libraries(fuzz_${name} PRIVATE tenet::decision)
endforeach()
target_compile_definitions(fuzz_level_save PRIVATE LEVEL_GAME="${CMAKE_CURRENT_SOURCE_DIR}/level_game")
target_link_libraries(fuzz_level_save PRIVATE tenet::kit)
target_compile_definitions(fuzz_pack PRIVATE RELEASED_PACK="${PROJECT_SOURCE_DIR}/tests/released/0.1/games/herons/game.pack")
target_compile_definitions(fuzz_script_state PRIVATE WORKSHOP="${PROJECT_SOURCE_DIR}/tests/script/workshop"
  SCRIPT_GAME="${CMAKE_CURRENT_SOURCE_DIR}/script_game")
target_link_libraries(fuzz_script_state PRIVATE tenet::decision PkgConfig::tenet_lua)
target_compile_definitions(fuzz_profile PRIVATE PROFILE_GAME="${CMAKE_CURRENT_SOURCE_DIR}/profile_game")
target_compile_definitions(fuzz_input PRIVATE INPUT_GAME="${CMAKE_CURRENT_SOURCE_DIR}/input_game")
target_link_libraries(fuzz_input PRIVATE tenet::play)
tenet_use_layers(fuzz_diff play)
tenet_use_layers(fuzz_zip archive)
tenet_use_layers(fuzz_wav check)
target_link_libraries(fuzz_lua_text PRIVATE PkgConfig::tenet_lua)
