if(TARGET tenet_bake)
  tenet_tests(USES base knowledge LINKS tenet::bake)
  target_compile_definitions(test_knowledge_upgrade PRIVATE RELEASED="${PROJECT_SOURCE_DIR}/tests/released/0.1")
endif()
