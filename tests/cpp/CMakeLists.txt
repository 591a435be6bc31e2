enable_language(CXX)
add_executable(test_cpp_header header_test.cpp)
add_executable(test_cpp_mistakes mistakes_test.cpp other_file.cpp)
foreach(name header mistakes)
  tenet_strict(test_cpp_${name})
  set_target_properties(test_cpp_${name} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_link_libraries(test_cpp_${name} PRIVATE tenet::core ${CMOCKA_LIBRARIES})
  add_test(NAME cpp.${name} COMMAND test_cpp_${name})
endforeach()
add_test(NAME cpp.refused COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/refused_test.sh ${CMAKE_CXX_COMPILER}
                                  ${PROJECT_SOURCE_DIR}/include)

find_program(PYTHON python3)
if(PYTHON AND TARGET tenet_core_shared)
  add_test(NAME cpp.python_binding COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/binding_test.py
                                           ${PROJECT_SOURCE_DIR}/examples/python)
  set_tests_properties(cpp.python_binding PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:tenet_core_shared>)
endif()
