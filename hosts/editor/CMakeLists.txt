# The level editor is part of the library tenet::sdl, but is compiled apart, so that the window cannot come to need it.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tenet_level_editor OBJECT ${sources})
tenet_strict(tenet_level_editor)
tenet_use_layers(tenet_level_editor base knowledge bake draw input edit)
target_include_directories(tenet_level_editor PRIVATE ${PROJECT_BINARY_DIR}/layers/sdl)
target_link_libraries(tenet_level_editor PRIVATE SDL3::SDL3)

target_sources(tenet_sdl PRIVATE $<TARGET_OBJECTS:tenet_level_editor>)
target_link_libraries(tenet_sdl PUBLIC tenet_edit)
