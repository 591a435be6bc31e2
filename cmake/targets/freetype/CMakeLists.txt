# As plain, with only the parts of FreeType that draw the unhinted outlines of TrueType and OpenType fonts.
cmake_minimum_required(VERSION 3.25)
project(freetype C)

set(FILES base/ftbase.c base/ftbitmap.c base/ftdebug.c base/ftinit.c base/ftmm.c base/ftsystem.c cff/cff.c psaux/psaux.c
  psnames/psnames.c sfnt/sfnt.c smooth/smooth.c truetype/truetype.c)
list(TRANSFORM FILES PREPEND src/)

file(WRITE ${CMAKE_BINARY_DIR}/freetype/config/ftmodule.h "
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
")

set(unused FT_CONFIG_OPTION_USE_LZW FT_CONFIG_OPTION_USE_ZLIB FT_CONFIG_OPTION_MAC_FONTS FT_CONFIG_OPTION_SVG
  FT_CONFIG_OPTION_ADOBE_GLYPH_LIST TT_CONFIG_OPTION_BYTECODE_INTERPRETER TT_CONFIG_OPTION_SUBPIXEL_HINTING
  TT_CONFIG_OPTION_EMBEDDED_BITMAPS TT_CONFIG_OPTION_COLOR_LAYERS TT_CONFIG_OPTION_BDF)
list(JOIN unused "|" unused)
file(READ ${SOURCE}/include/freetype/config/ftoption.h options)
string(REGEX REPLACE "\n#define (${unused})[^\n]*" "" options "${options}")
file(WRITE ${CMAKE_BINARY_DIR}/freetype/config/ftoption.h "${options}")

include_directories(${CMAKE_BINARY_DIR})
include(../plain/CMakeLists.txt)
install(DIRECTORY ${SOURCE}/include/freetype DESTINATION include)
