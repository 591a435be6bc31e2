# find_package(tenet) gives the targets tenet::core, tenet::bake and the rest, and the function tenet_game.
# A component is the name of one of those targets. With COMPONENTS, only what they need is looked for.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/tenetTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Game.cmake)

if(TARGET tenet::sdl AND (NOT tenet_FIND_COMPONENTS OR ";${tenet_FIND_COMPONENTS};" MATCHES ";sdl;"))
  find_package(SDL3 CONFIG QUIET)
endif()

foreach(_tenet_component IN LISTS tenet_FIND_COMPONENTS)
  set(_tenet_lack "")
  if(NOT TARGET tenet::${_tenet_component})
    set(_tenet_lack "This Tenet has no component '${_tenet_component}'. Each is named as its target is, such as core.")
  elseif(_tenet_component MATCHES "^sdl$" AND NOT TARGET SDL3::SDL3)
    set(_tenet_lack "Tenet's component 'sdl' needs SDL 3, which was not found.")
  endif()
  string(COMPARE EQUAL "${_tenet_lack}" "" tenet_${_tenet_component}_FOUND)
  if(_tenet_lack AND tenet_FIND_REQUIRED_${_tenet_component})
    set(tenet_FOUND FALSE)
    set(tenet_NOT_FOUND_MESSAGE "${_tenet_lack}")
  endif()
endforeach()
unset(_tenet_lack)
