# Links a program to each target that the release exported.
cmake_minimum_required(VERSION 3.25)
project(targets C)
find_package(tenet 0.1 REQUIRED)

file(CONFIGURE OUTPUT main.c CONTENT "#include <tenet/tenet.h>\nint main(void) { tn_log_to(stderr); }\n")
foreach(name base knowledge world frame history decision core bake script lua_reader kit_domain kit_law
             kit_infrastructure kit kit_script draw edit inspect sdl shared)
  add_executable(with_${name} ${CMAKE_CURRENT_BINARY_DIR}/main.c)
  target_link_libraries(with_${name} PRIVATE tenet::${name})
endforeach()
add_custom_target(generator ALL COMMAND test -x $<TARGET_FILE:tenet::generate>)
