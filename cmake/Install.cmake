# What `cmake --install` and CPack give: the package of Export.cmake, the shared libraries, the command, and pkg-config's
# files.

include(${CMAKE_CURRENT_LIST_DIR}/Export.cmake)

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

# What the archives of others' libraries link in their turn. One that has no archive here is left out, since `cc -static`
# would then fail for every program, even one that does not need it.
function(_tenet_links_behind packages result)
  set(links "")
  foreach(package IN LISTS packages)
    foreach(name IN LISTS ${package}_STATIC_LIBRARIES)
      execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=lib${name}.a
        OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE)
      if(NOT IS_ABSOLUTE "${archive}")
        find_file(archive_beside lib${name}.a PATHS ${${package}_STATIC_LIBRARY_DIRS} NO_DEFAULT_PATH NO_CACHE)
      endif()
      if(IS_ABSOLUTE "${archive}" OR archive_beside)
        list(APPEND links ${name})
      endif()
      unset(archive_beside)
    endforeach()
  endforeach()
  set(${result} ${links} PARENT_SCOPE)
endfunction()

# `libraries` are ours, and `packages` others', as _tenet_gather gives them.
function(_tenet_pkg_config name description libraries packages)
  list(REMOVE_DUPLICATES packages)
  foreach(package IN LISTS packages)
    list(APPEND libraries ${${package}_LIBRARIES})
  endforeach()
  list(APPEND libraries m pthread)
  list(REMOVE_DUPLICATES libraries)
  _tenet_links_behind("${packages}" private_libraries)
  foreach(names libraries private_libraries)
    list(TRANSFORM ${names} PREPEND -l)
    list(JOIN ${names} " " ${names})
  endforeach()
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(packaging/tenet.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Makes tenet::NAME, as libFILE.so, of the whole of each archive.
function(_tenet_shared_library name file archives)
  add_library(tenet_${name} SHARED ${PROJECT_BINARY_DIR}/shared.c)
  add_library(tenet::${name} ALIAS tenet_${name})
  list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
  target_link_libraries(tenet_${name} PRIVATE -Wl,--whole-archive ${files} -Wl,--no-whole-archive ${archives} INTERFACE m)
  target_link_options(tenet_${name} PRIVATE -Wl,--no-undefined -Wl,-Bsymbolic-functions)
  target_compile_options(tenet_${name} INTERFACE -ffp-contract=off)
  target_include_directories(tenet_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(tenet_${name} PROPERTIES OUTPUT_NAME ${file} VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} EXPORTS_TENET ON EXPORT_NAME ${name})
  install(TARGETS tenet_${name} EXPORT tenet INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# ---- Libraries ----

file(CONFIGURE OUTPUT shared.c CONTENT "typedef int made_of_the_static_libraries;\n")

_tenet_gather_all(core)
_tenet_archives_of("${found}" archives)
_tenet_pkg_config(tenet-core "Tenet's core, as static libraries" "${archives}" "${packages}")
_tenet_pkg_config(tenet-core-shared "Tenet's core, as a shared library" tenet-core "")
_tenet_shared_library(core_shared tenet-core "${archives}")

_tenet_gather_all(${tenet_public_libraries})
_tenet_archives_of("${found}" archives)
if(TARGET tenet::enet)
  _tenet_pkg_config(tenet-static-enet "All of Tenet but its window, as static libraries" "${archives}" "${packages}")
endif()
_tenet_pkg_config(tenet "All of Tenet but its window, as a shared library" tenet "")
_tenet_shared_library(shared tenet "${archives}")

# Debian has no archive of ENet, so naming it here would end `cc -static` for every program.
list(REMOVE_ITEM archives tenet_enet)
list(REMOVE_ITEM packages tenet_enet)
_tenet_pkg_config(tenet-static "All of Tenet but its window and ENet, as static libraries" "${archives}" "${packages}")

tenet_export_package()

# ---- Programs ----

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

# An SDL that was fetched for the checkout goes with the command, in a folder where it can shadow no other.
string(FIND "${SDL3_DIR}" "$ENV{TENET_DEPS}/sdl3/" place_in_deps)
if(TARGET tenet AND TARGET SDL3::SDL3-shared AND (SDL3_DIR MATCHES "/\\.deps/" OR place_in_deps EQUAL 0))
  cmake_path(SET fetched NORMALIZE ${SDL3_DIR}/../..)
  install(DIRECTORY ${fetched} DESTINATION ${CMAKE_INSTALL_LIBDIR}/tenet FILES_MATCHING PATTERN "libSDL3.so.*"
    PATTERN "libiconv.so.*" PATTERN cmake EXCLUDE PATTERN pkgconfig EXCLUDE)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(tenet PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries}/tenet)
endif()

# ---- Packages, which inside an engine are the engine's to make ----

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Tenet maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "libfreetype-dev, libzstd-dev, libyaml-dev, libexpat1-dev, zlib1g-dev, liblua5.4-dev, libstb-dev, libmicrohttpd-dev, \
libutf8proc-dev, libvorbis-dev, libenet-dev, libunistring-dev")
include(CPack)
