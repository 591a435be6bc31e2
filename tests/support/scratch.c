// A folder of a test's own.
#include "scratch.h"

#include "base/file.h"

#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct scratch {
    char home[PATH_MAX];
    char folder[sizeof "scratch.XXXXXX"];
} scratch;

int enter_scratch(void **state) {
    scratch *place = *state = calloc(1, sizeof *place);
    if (!place) return -1;
    memcpy(place->folder, "scratch.XXXXXX", sizeof place->folder);
    return getcwd(place->home, sizeof place->home) && mkdtemp(place->folder) ? chdir(place->folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

int leave_scratch(void **state) {
    scratch *place = *state;
    int failure = chdir(place->home) || nftw(place->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(place);
    return failure;
}

void put_scratch_file(const char *path, const char *text) {
    tn_log log = tn_log_to(stderr);
    assert_int_equal(tn_fs_update(NULL, &(tn_allocator){0}, &log, path, text, strlen(text)), TN_OK);
}

gathered scratch_file(const char *path) {
    tn_log log = tn_log_to(stderr);
    tn_bytes bytes = {0};
    assert_int_equal(tn_fs_read(NULL, &(tn_allocator){0}, &log, path, INT32_MAX, &bytes), TN_OK);
    return (gathered){(char *)bytes.items, bytes.count};
}

void check_file_holds(const char *path, const char *expected, const char *file, int line) {
    gathered found = scratch_file(path);
    _assert_string_equal(found.text, expected, file, line);
    free(found.text);
}
