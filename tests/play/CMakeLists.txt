if(NOT TARGET tenet)
  return()
endif()

tenet_tests(LINKS tenet::play tenet::draw tenet::emit)
target_compile_definitions(test_play_memory PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/host host)
tenet_strict(host)

# The same host, on the library as TENET_BAKE=OFF builds it. Were it to need the bake, it would not link.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/play/*.c)
add_executable(host_without_bake ${PROJECT_SOURCE_DIR}/examples/host/host.c ${sources})
tenet_strict(host_without_bake)
target_link_libraries(host_without_bake PRIVATE tenet::kit_script)
tenet_use_layers(host_without_bake base knowledge world frame history)

add_test(NAME play.hosts COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/hosts.sh $<TARGET_FILE:tenet> $<TARGET_FILE:host>
  $<TARGET_FILE:host_without_bake> ${PROJECT_SOURCE_DIR}/examples/dungeon)
