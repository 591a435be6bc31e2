# tenet_game(NAME CONTENT package... [HEADER file.h] [PREFIX prefix] [PACK file]
#            [DOMAIN folder...] [LAW folder...] [INFRASTRUCTURE folder...])
#
# Bakes the packages as part of the build, and makes three libraries. Each sees only those before it:
#
#   NAME_domain          tenet::core, the generated header, and the DOMAIN folders: shapes and signals, no logic
#   NAME_law             the LAW folders: the rules
#   NAME_infrastructure  the INFRASTRUCTURE folders: measurement, drawing, devices
#
# A library is made of every C and C++ file in and below its folders, and those folders are on the include path of
# whoever links it. One with no such file is an interface library. Link the program to NAME_infrastructure.
#
#   CONTENT  Package folders or single files; the first package is the game. It may require `stage` or `kit`.
#   HEADER   What sources call the generated header; NAME.h by default. It covers every package that loads, so a
#            source file includes one such header, unless their prefixes differ.
#   PREFIX   Starts every name in that header.
#   PACK     Also writes this pack, if its scripts compile, and its assets beside it. A relative path starts in the
#            build folder.
#
# When cross-compiling, set TENET_GENERATOR to a tenet-generate that was built for this machine.

# Include paths keep the libraries apart, but a path with ".." in it needs none. The build checks for those here.
if(CMAKE_SCRIPT_MODE_FILE)
  cmake_policy(VERSION 3.25)
  foreach(file IN LISTS FILES)
    cmake_path(GET file PARENT_PATH home)
    file(STRINGS ${file} lines ENCODING UTF-8 REGEX "^[ \t]*#[ \t]*include")
    list(TRANSFORM lines REPLACE "^[^\"<]*[\"<]([^\">]*).*" "\\1")
    foreach(included IN LISTS lines)
      foreach(start IN LISTS home SEEN)
        cmake_path(ABSOLUTE_PATH included BASE_DIRECTORY ${start} NORMALIZE OUTPUT_VARIABLE path)
        foreach(folder IN LISTS HIDDEN)
          cmake_path(IS_PREFIX folder ${path} is_hidden)
          if(is_hidden AND EXISTS ${path})
            message(FATAL_ERROR "${file} includes ${included}, which ${LAYER} may not see")
          endif()
        endforeach()
      endforeach()
    endforeach()
  endforeach()
  file(TOUCH ${STAMP})
  return()
endif()

function(_tenet_game_content name header prefix pack)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}_generated)
  set(generator tenet::generate)
  if(TENET_GENERATOR)
    set(generator ${TENET_GENERATOR})
  endif()
  set(outputs ${folder}/${header})
  set(options --header ${outputs})
  if(prefix)
    list(APPEND options --prefix ${prefix})
  endif()
  if(pack)
    cmake_path(ABSOLUTE_PATH pack BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    list(APPEND outputs ${pack})
    list(APPEND options --pack ${pack})
  endif()

  set(inputs "")
  foreach(path IN LISTS ARGN)
    if(IS_DIRECTORY ${path})
      file(GLOB_RECURSE files CONFIGURE_DEPENDS ${path}/content/* ${path}/assets/* ${path}/scripts/*
        ${path}/behaviours/* ${path}/tests/*.lua)
      list(FILTER files EXCLUDE REGEX "/\\.#[^/]*$") # an editor's lock, which is a link to nothing
      list(APPEND inputs ${path}/tenet.yaml ${files})
    else()
      list(APPEND inputs ${path})
    endif()
  endforeach()
  # This list changes when a file is removed, which no file's date would show.
  file(GENERATE OUTPUT ${folder}/inputs.txt CONTENT "${inputs}")

  # The header keeps its date while its text is the same, so changing a number in content compiles nothing.
  add_custom_command(OUTPUT ${folder}/baked.stamp BYPRODUCTS ${outputs} VERBATIM
    COMMAND ${generator} ${options} ${ARGN}
    COMMAND ${CMAKE_COMMAND} -E touch ${folder}/baked.stamp
    DEPENDS ${generator} ${inputs} ${folder}/inputs.txt
    COMMENT "Baking the content of ${name}")
  add_custom_target(${name}_content DEPENDS ${folder}/baked.stamp)
endfunction()

function(_tenet_game_library name layer below folders seen hidden)
  set(target ${name}_${layer})
  set(files "")
  foreach(folder IN LISTS folders)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp ${folder}/*.h ${folder}/*.hpp)
    list(APPEND files ${found})
  endforeach()

  set(scope INTERFACE)
  if(files MATCHES "\\.c(pp)?(;|$)")
    set(scope PUBLIC)
    add_library(${target} STATIC ${files})
    if(BUILD_SHARED_LIBS)
      set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
  else()
    add_library(${target} INTERFACE)
  endif()
  target_link_libraries(${target} ${scope} ${below})
  target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${seen}>")
  add_dependencies(${target} ${name}_content)

  if(files AND hidden)
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}_generated/${layer}.stamp)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} VERBATIM COMMENT "Checking what ${target} includes"
      COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DSEEN=${seen}" "-DHIDDEN=${hidden}" -DLAYER=${layer}
              -DSTAMP=${stamp} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    add_custom_target(${target}_includes DEPENDS ${stamp})
    add_dependencies(${target} ${target}_includes)
  endif()
endfunction()

function(tenet_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "" "HEADER;PREFIX;PACK" "CONTENT;DOMAIN;LAW;INFRASTRUCTURE")
  if(game_UNPARSED_ARGUMENTS OR NOT game_CONTENT)
    message(FATAL_ERROR "tenet_game(${name}) takes CONTENT, and then HEADER, PREFIX, PACK, DOMAIN, LAW or INFRASTRUCTURE")
  endif()
  if(NOT game_HEADER)
    set(game_HEADER ${name}.h)
  endif()
  foreach(keyword CONTENT DOMAIN LAW INFRASTRUCTURE)
    set(paths "")
    foreach(path IN LISTS game_${keyword})
      cmake_path(ABSOLUTE_PATH path NORMALIZE)
      if(NOT EXISTS ${path})
        message(FATAL_ERROR "tenet_game(${name}): ${keyword} names ${path}, which does not exist")
      endif()
      list(APPEND paths ${path})
    endforeach()
    set(game_${keyword} ${paths})
  endforeach()

  _tenet_game_content(${name} ${game_HEADER} "${game_PREFIX}" "${game_PACK}" ${game_CONTENT})
  set(seen ${CMAKE_CURRENT_BINARY_DIR}/${name}_generated ${game_DOMAIN})
  set(above_domain ${game_LAW} ${game_INFRASTRUCTURE})
  _tenet_game_library(${name} domain tenet::core "${game_DOMAIN}" "${seen}" "${above_domain}")
  list(APPEND seen ${game_LAW})
  _tenet_game_library(${name} law ${name}_domain "${game_LAW}" "${seen}" "${game_INFRASTRUCTURE}")
  list(APPEND seen ${game_INFRASTRUCTURE})
  _tenet_game_library(${name} infrastructure ${name}_law "${game_INFRASTRUCTURE}" "${seen}" "")
endfunction()
