# shellcheck shell=bash
before() { as_checkout; }

# A test must not count on any one port being free.
after() {
    sed 's/8080/0/' inspected.c >any_port.c
    run_c <<'C'
#include <tenet/inspect.h>
#include <tenet/tenet.h>
#define running (tn_reader(runtime, NULL)->tick < 3)
int main(void) {
    tn_knowledge *knowledge = tn_bake(&(tn_bake_desc){.files = &(tn_memory_file){"a.yaml", "{}", 2}, .file_count = 1});
    tn_runtime *runtime = tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = knowledge}));
    double seconds = 0.01;
#include "any_port.c"
}
C
    printed 'http://127.0.0.1:'

    # shellcheck disable=SC2016 # `run` expands it
    run 'diff <(grep -oP "\{\"\K(GET|POST)\", \"api/\w+" "$root/src/inspect/server.c" | tr -d \", | sort) \
        <(grep -oP "^\| .\K(GET|POST) api/\w+" "$root/docs/tools.md" | sort)'
}
