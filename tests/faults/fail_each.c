// fail_each PATH...
//
// Bakes a game, sets it up, plays, saves, loads and reloads it. At each allocation it forks, and the child has that one
// fail. The child must not crash or leak, must blame nothing but memory, and must be able to tick afterwards.
// Lua content is read, but no script is run.
#include <tenet/bake.h>
#include <tenet/decision.h>
#include <tenet/history.h>
#include <tenet/kit.h>
#include <tenet/script.h>

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICKS = 30 };

typedef struct trial {
    const char *stage;
    long allocations, live_bytes, faults;
    bool is_child, is_wrong;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    char *save;
    size_t save_size;
} trial;

static void complain(trial *run, const char *words) {
    (void)fprintf(stderr, "allocation %ld, in %s: %s\n", run->allocations, run->stage, words);
    run->is_wrong = true;
}

// Returns true in the child.
static bool branch(trial *run) {
    run->allocations++;
    pid_t child = fork();
    run->is_child = child == 0;
    int outcome = 0;
    if (child < 0 || (child > 0 && (waitpid(child, &outcome, 0) < 0 || outcome))) {
        complain(run, "failed");
        run->faults++;
    }
    if (run->is_child) run->is_wrong = false;
    return run->is_child;
}

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    trial *run = user;
    if (new_size && !run->is_child && branch(run)) return NULL;
    run->live_bytes += (long)new_size - (long)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void hear(void *user, const tn_diagnostic *diagnostic) {
    if (diagnostic->severity == TN_ERROR && diagnostic->status != TN_OUT_OF_MEMORY) complain(user, diagnostic->message);
}

static tn_setup *set_up(trial *run) {
    tn_setup *setup =
        tn_setup_new(&(tn_setup_desc){.knowledge = run->knowledge, .allocator = {resize, run}, .log = {hear, run}});
    tn_add_kit(setup, NULL);
    tn_add_decisions(setup, NULL);
    return setup;
}

static void start(trial *run) {
    run->runtime = tn_runtime_new(set_up(run));
}

static void play(trial *run) {
    for (int i = 0; i < TICKS && !run->is_child; i++) tn_single_step(run->runtime);
}

static void save(trial *run) {
    FILE *stream = open_memstream(&run->save, &run->save_size);
    tn_save(run->runtime, tn_output_to(stream));
    (void)fclose(stream);
}

static void load(trial *run) {
    tn_load(run->runtime, &(tn_load_desc){.bytes = run->save, .size = run->save_size});
}

static void reload(trial *run) {
    tn_reload(&run->runtime, set_up(run));
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*run)(trial *run);
    } stages[] = {
        {"the set-up", start}, {"play", play}, {"the save", save}, {"the load", load}, {"the reload", reload}};
    trial run = {.stage = "the bake"};
    tn_bake_desc content = {.paths = (const char *const *)arguments + 1,
                            .path_count = count - 1,
                            .allocator = {resize, &run},
                            .log = {hear, &run}};
    content.readers = (const tn_format_reader *[]){tn_lua_reader()};
    content.reader_count = 1;
    content.builtins = tn_kit_packages(&content.builtin_count);
    run.knowledge = tn_bake(&content);
    for (size_t i = 0; i < sizeof stages / sizeof *stages && run.knowledge && !run.is_child; i++) {
        run.stage = stages[i].name;
        stages[i].run(&run);
    }
    if (run.is_child && run.runtime && tn_single_step(run.runtime).status) complain(&run, "the game cannot go on");
    tn_runtime_free(run.runtime);
    tn_knowledge_free(run.knowledge);
    free(run.save);
    if (run.live_bytes) complain(&run, "memory leaked");
    if (run.is_child) _exit(run.is_wrong);
    printf("%ld allocations failed in turn, and %ld went wrong\n", run.allocations, run.faults);
    return run.is_wrong;
}
