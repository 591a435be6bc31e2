find_package(PkgConfig REQUIRED)
pkg_check_modules(tenet_stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(tenet_freetype REQUIRED IMPORTED_TARGET GLOBAL freetype2)
tenet_layer(draw USES base knowledge frame input LINKS tenet_kit_domain
  PRIVATE_LINKS PkgConfig::tenet_stb PkgConfig::tenet_freetype m)

# The built-in font is data, so even a cross build takes it from the machine that builds.
option(TENET_EMBED_FONT "Compile the built-in font in; when off, it is read from the game's file system" ON)
set(font DejaVuSans-Bold.ttf)
find_file(TENET_FONT ${font} REQUIRED NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF)
find_file(TENET_FONT_LICENSE NAMES copyright LICENSE REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/doc/fonts-dejavu-core /usr/share/licenses/dejavu-sans-fonts /usr/share/licenses/ttf-dejavu)
if(TENET_EMBED_FONT)
  configure_file(${TENET_FONT} font/${font} COPYONLY)
  tenet_embed(tenet_draw font_files ${CMAKE_CURRENT_BINARY_DIR}/font)
  set(files "#include \"font_files.h\"")
else()
  set(files "static const tn_memory_file font_files[] = {{\"${font}\", NULL, 0}};")
endif()
file(CONFIGURE OUTPUT builtin_font.c CONTENT "#include \"draw/font_file.h\"\n${files}
tn_memory_file tn_builtin_font(void) { return font_files[0]; }\n")
target_sources(tenet_draw PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_font.c)
