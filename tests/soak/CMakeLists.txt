# Too slow for `make test`, and best optimised; `make soak` runs it.
add_executable(soak EXCLUDE_FROM_ALL soak.c)
tenet_strict(soak)
target_link_libraries(soak PRIVATE tenet::play)
