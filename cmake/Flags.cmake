# How Tenet's own code is compiled.

if(TENET_SANITIZE)
  # Without no-sanitize-recover, UBSan prints its finding and the test still passes.
  add_compile_options(-fsanitize=${TENET_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TENET_SANITIZE})
endif()

# Gives a target the project's language standard and warnings.
function(tenet_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
  if(MSVC)
    return()
  endif()
  # A shared library, ours or an engine's, is made of the static ones. Its calls to itself must stay as cheap as theirs.
  if(UNIX AND NOT EMSCRIPTEN AND (NOT tenet_IS_TOP_LEVEL OR (TENET_INSTALL AND NOT TENET_SANITIZE)))
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:-fno-semantic-interposition>)
  endif()
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    $<$<BOOL:${MINGW}>:-Wno-float-conversion> # its own isnan sets that off
    $<$<BOOL:${TENET_WERROR}>:-Werror>)
endfunction()
