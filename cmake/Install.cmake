# What `cmake --install` and CPack give: headers, static and shared libraries, the command, and ways to find them.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Appends a library to the list `found`, after all of ours that it links. Others' libraries go in `foreign`, as names.
function(_tenet_gather target)
  get_target_property(aliased ${target} ALIASED_TARGET)
  if(aliased)
    set(target ${aliased})
  endif()
  if(target IN_LIST found)
    return()
  endif()
  get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  foreach(link IN LISTS links)
    if(link MATCHES "tenet(_|::)[a-z_]+")
      _tenet_gather(${CMAKE_MATCH_0})
    elseif(link MATCHES "PkgConfig::([A-Za-z0-9_]+)")
      list(APPEND foreign ${${CMAKE_MATCH_1}_LIBRARIES})
    endif()
  endforeach()
  list(APPEND found ${target})
  return(PROPAGATE found foreign)
endfunction()

# Names each foreign library plainly, so that a user's project needs no pkg-config.
function(_tenet_export target)
  get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  set(exported "")
  foreach(link IN LISTS links)
    if(link MATCHES "PkgConfig::([A-Za-z0-9_]+)")
      list(TRANSFORM ${CMAKE_MATCH_1}_LIBRARIES REPLACE ".+" "$<INSTALL_INTERFACE:\\0>" OUTPUT_VARIABLE names)
      list(APPEND exported $<BUILD_INTERFACE:${link}> ${names})
    else()
      list(APPEND exported ${link})
    endif()
  endforeach()
  string(REGEX REPLACE "^tenet_" "" name ${target})
  set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${exported}" EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT tenet INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

function(_tenet_archives_of targets result)
  set(archives "")
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL STATIC_LIBRARY)
      list(PREPEND archives ${target})
    endif()
  endforeach()
  set(${result} ${archives} PARENT_SCOPE)
endfunction()

function(_tenet_pkg_config name description libraries)
  list(REMOVE_DUPLICATES libraries)
  list(TRANSFORM libraries PREPEND -l)
  list(JOIN libraries " " libraries)
  set(folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(packaging/tenet.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${folder})
endfunction()

# ---- Libraries ----

set(found "")
set(foreign "")
_tenet_gather(tenet_core)
_tenet_archives_of("${found}" archives)
_tenet_pkg_config(tenet-core "Tenet's core, as static libraries" "${archives};${foreign};m;pthread")

# The rest of the static libraries are those that have a public header. The window stays apart: it needs SDL.
foreach(name IN ITEMS bake script lua_reader kit kit_script play draw edit inspect)
  if(TARGET tenet::${name})
    _tenet_gather(tenet::${name})
  endif()
endforeach()
_tenet_archives_of("${found}" archives)
_tenet_pkg_config(tenet-static "All of Tenet but its window, as static libraries" "${archives};${foreign};m;pthread")
_tenet_pkg_config(tenet "All of Tenet but its window, as a shared library" "tenet;m")

file(CONFIGURE OUTPUT shared.c CONTENT "typedef int made_of_the_static_libraries;\n")
add_library(tenet_shared SHARED ${PROJECT_BINARY_DIR}/shared.c)
add_library(tenet::shared ALIAS tenet_shared)
list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archive_files)
target_link_libraries(tenet_shared PRIVATE -Wl,--whole-archive ${archive_files} -Wl,--no-whole-archive ${found} INTERFACE m)
target_link_options(tenet_shared PRIVATE -Wl,--no-undefined -Wl,-Bsymbolic-functions)
target_compile_options(tenet_shared INTERFACE -ffp-contract=off)
set_target_properties(tenet_shared PROPERTIES OUTPUT_NAME tenet VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(TARGET tenet::sdl)
  _tenet_gather(tenet::sdl)
endif()
foreach(target IN LISTS found ITEMS tenet_shared)
  _tenet_export(${target})
endforeach()
install(DIRECTORY include/tenet TYPE INCLUDE)

# ---- Programs ----

if(TARGET tenet_generate)
  set_target_properties(tenet_generate PROPERTIES EXPORT_NAME generate)
  install(TARGETS tenet_generate EXPORT tenet)
endif()
if(TARGET tenet)
  install(TARGETS tenet)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/players DESTINATION ${CMAKE_INSTALL_LIBDIR}/tenet USE_SOURCE_PERMISSIONS
    OPTIONAL) # as many as `make players` has built
  install(FILES packaging/tenet.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(DIRECTORY kit/content/ DESTINATION ${CMAKE_INSTALL_DATADIR}/tenet/kit)
  install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/tenet PATTERN saves EXCLUDE PATTERN build EXCLUDE)
endif()
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE README.md TYPE DOC)
if(TARGET tenet_draw)
  install(FILES ${TENET_FONT_LICENSE} TYPE DOC RENAME LICENSE.DejaVu)
endif()

# An SDL that was fetched into the checkout goes with the command, in a folder where it can shadow no other.
if(TARGET tenet AND TARGET SDL3::SDL3-shared AND SDL3_DIR MATCHES "/\\.deps/")
  cmake_path(SET fetched NORMALIZE ${SDL3_DIR}/../..)
  install(DIRECTORY ${fetched} DESTINATION ${CMAKE_INSTALL_LIBDIR}/tenet FILES_MATCHING PATTERN "libSDL3.so.*"
    PATTERN "libiconv.so.*" PATTERN cmake EXCLUDE PATTERN pkgconfig EXCLUDE)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(tenet PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries}/tenet)
endif()

# ---- find_package ----

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tenet)
install(EXPORT tenet NAMESPACE tenet:: FILE tenetTargets.cmake DESTINATION ${config_folder})
write_basic_package_version_file(tenetConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/tenetConfig.cmake cmake/Game.cmake ${PROJECT_BINARY_DIR}/tenetConfigVersion.cmake
  DESTINATION ${config_folder})

# ---- Packages ----

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Tenet maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "libfreetype-dev, libzstd-dev, libyaml-dev, libexpat1-dev, zlib1g-dev, liblua5.4-dev, libstb-dev, libmicrohttpd-dev, \
libutf8proc-dev, libvorbis-dev")
include(CPack)
