add_executable(tenet_web_player main.c files.c)
set_target_properties(tenet_web_player PROPERTIES OUTPUT_NAME player LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
tenet_strict(tenet_web_player)
tenet_use_layers(tenet_web_player base knowledge lobby player)

# The JavaScript in SDL needs the exported and the included functions, which Debian's Emscripten cannot see.
target_link_options(tenet_web_player PRIVATE
  --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js
  -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=makePlayer -sEXPORTED_RUNTIME_METHODS=ccall
  -sEXPORTED_FUNCTIONS=_malloc,_free,_SDL_malloc,_SDL_free -sFORCE_FILESYSTEM
  -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=@${CMAKE_CURRENT_BINARY_DIR}/included.txt)
file(CONFIGURE OUTPUT included.txt CONTENT [=[["$Browser", "$autoResumeAudioContext", "$dynCall"]]=])

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/player.js ${CMAKE_CURRENT_BINARY_DIR}/player.wasm
  page/index.html page/files.js page/page.js ${TENET_FONT}
  DESTINATION . COMPONENT player EXCLUDE_FROM_ALL)
