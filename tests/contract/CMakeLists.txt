# What the compiler, the build and the linker promise a C programmer.
add_test(NAME contract.header COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/header.sh
  ${CMAKE_C_COMPILER} ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/tests/frame/proving_ground_generated)

add_test(NAME contract.layers COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh
  ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR} $<TARGET_FILE:tenet_generate>)

add_test(NAME contract.field_types COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/field_types.sh ${PROJECT_SOURCE_DIR})

# The frame's tests keep their game in a global, which shows that the check can find one.
set(core "")
foreach(layer base names knowledge bake world frame decision history)
  list(APPEND core $<TARGET_FILE:tenet_${layer}>)
endforeach()
add_test(NAME contract.no_globals COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/no_globals.sh
  ${CMAKE_NM} $<TARGET_FILE:test_frame> ${core})

set(library_folders ${PROJECT_BINARY_DIR}/src ${PROJECT_BINARY_DIR}/kit ${PROJECT_BINARY_DIR}/hosts)
add_test(NAME contract.one_seam COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/one_seam.sh ${CMAKE_NM} ${library_folders})
add_test(NAME contract.amalgamation COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/amalgamation.sh
  ${CMAKE_C_COMPILER} ${PROJECT_SOURCE_DIR})
add_test(NAME contract.folders COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/folders.sh ${PROJECT_SOURCE_DIR})
