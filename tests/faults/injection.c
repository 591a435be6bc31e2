// The forks, and the two allocators that make them.
#define _DEFAULT_SOURCE
#include "injection.h"

#include "script/vm/budget.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CHILDREN = 16, LONGEST_CHILD_SECONDS = 120, VAST = 16 << 20 };

typedef struct attempt {
    pid_t process;
    long number;
    const char *stage;
    shortage kind;
} attempt;

// Lua's allocator has no room for a pointer to this.
static struct {
    bool is_on, is_wrong;
    attempt latest; // in a child, its own
    shortage here;
    long live_bytes, counts[HEAP_IS_FULL + 1], failures;
    attempt children[MOST_CHILDREN]; // by number, in a ring
} injection = {.latest.stage = "the rehearsal"};

static void describe(attempt failed, const char *words) {
    (void)fprintf(stderr, "allocation %ld%s, in %s: %s\n", failed.number,
                  failed.kind == HEAP_IS_FULL ? " (of Lua's heap)" : "", failed.stage, words);
    injection.is_wrong = true;
}

void complain(const char *words) {
    describe(injection.latest, words);
}

static void await(attempt *child) {
    int outcome = 0;
    if (child->process < 0 || (child->process && (waitpid(child->process, &outcome, 0) < 0 || outcome))) {
        describe(*child, "failed");
        injection.failures++;
    }
    child->process = 0;
}

// Returns true in the child. One runs on each core.
static bool branch(shortage kind) {
    static long cores;
    if (!injection.is_on || injection.here) return false;
    if (cores < 1) cores = sysconf(_SC_NPROCESSORS_ONLN);
    injection.counts[kind]++;
    injection.latest.kind = kind;
    attempt *child = &injection.children[++injection.latest.number % (cores < MOST_CHILDREN ? cores : MOST_CHILDREN)];
    await(child);
    *child = injection.latest;
    child->process = fork();
    if (child->process) return false;
    alarm(LONGEST_CHILD_SECONDS); // so that a hang is a failure
    injection.here = kind;
    injection.is_wrong = false;
    return true;
}

// ASan marks every byte of a block, and each fork would copy the marks of the heap in which Lua content is read.
static void *resize_vast(void *block, size_t old_size, size_t new_size) {
    if (block && new_size) complain("a vast block is resized, which this test cannot do");
    if (block) {
        munmap(block, old_size);
        return NULL;
    }
    block = mmap(NULL, new_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    if (new_size && branch(ALLOCATOR_FAILS)) return NULL;
    injection.live_bytes += (long)new_size - (long)old_size;
    if (old_size >= VAST || new_size >= VAST) return resize_vast(block, old_size, new_size);
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_tn_lua_allocate(void *user, void *block, size_t old_size, size_t new_size);
void *__wrap_tn_lua_allocate(void *user, void *block, size_t old_size, size_t new_size);

// An empty heap always has room for a new Lua state, and a block can always shrink.
void *__wrap_tn_lua_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    bool can_fail = injection.is_on && ((const tn_scripts *)user)->vm->lua && new_size > (block ? old_size : 0);
    if (can_fail && (injection.here == HEAP_IS_FULL || branch(HEAP_IS_FULL))) return NULL;
    return __real_tn_lua_allocate(user, block, old_size, new_size);
}
// NOLINTEND(bugprone-reserved-identifier)

tn_allocator failing_allocator(void) {
    return (tn_allocator){resize, NULL};
}

long bytes_in_use(void) {
    return injection.live_bytes;
}

void start_injecting(const char *stage) {
    injection.latest.stage = stage;
    injection.is_on = true;
}

void stop_injecting(void) {
    injection.is_on = false;
}

shortage shortage_here(void) {
    return injection.here;
}

void finish(void) {
    if (injection.here) _exit(injection.is_wrong);
    for (int i = 0; i < MOST_CHILDREN; i++) await(&injection.children[i]);
    printf("%ld allocations and %ld of Lua's heap failed in turn, and %ld went wrong\n",
           injection.counts[ALLOCATOR_FAILS], injection.counts[HEAP_IS_FULL], injection.failures);
    exit(injection.is_wrong); // NOLINT(concurrency-mt-unsafe): there is one thread
}
