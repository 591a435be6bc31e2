#include "minds.h"

#include <tenet/bake.h>

tn_knowledge *bake_text(const char *yaml, heard *diagnostics) {
    tn_memory_file file = {"minds.yaml", yaml, strlen(yaml)};
    return tn_bake(&(tn_bake_desc){.files = &file, .file_count = 1, .log = log_into(diagnostics)});
}

const char *evaluate_by_name(const tn_knowledge *knowledge, const char *state, const named_reading *readings) {
    tn_reading given[8];
    int count = 0;
    for (; readings[count].source; count++) {
        given[count] = (tn_reading){tn_find_being(knowledge, readings[count].source), readings[count].value};
        assert_int_not_equal(given[count].source.id, 0);
    }
    return tn_being_name(knowledge, tn_evaluate(knowledge, tn_find_being(knowledge, state), given, count));
}
