# shellcheck shell=bash
after() {
    put game/tenet.yaml <<<'{name: game, worlds: {game: FixedUpdate, view: {group: PostFrame, presentation: true}}}'
    put game/content/things.yaml <<'YAML'
aspects: {Position: {x: number = 0, y: number = 0}, Velocity: {x: number}}
components: {Figure: {to: vector2}}
signals: {Landed: {target: entity}}
beings: {keyboard: {$concepts: [Behaviour]}}
scenes: {track: {ghost: {$being: ghost, Position: {}, Velocity: {x: 60}}}}
YAML
    put CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.25)
project(page C)
find_package(tenet 0.1 REQUIRED)
add_compile_options(-std=c11 -Wall -Wextra -Wpedantic -Werror)
add_executable(my_program program.c)
include(game.cmake)
CMAKE
    mkdir law view
    halve show.c
    sed '/^$/q' behaviour.c >behaviour.top
    sed '1,/^$/d' behaviour.c >behaviour.rest
    put program.c <<'C'
#include "runner.h"
#include <tenet/tenet.h>
#include "move.c"
#include "show.top"
static void haunt(tn_step *step, tn_entity self) {
    printf("haunts at %g, in tick %d;", tn_look(step, self, Haunt)->jump_rate, (int)step->tick);
#include "behaviour.rest"
}
static tn_runtime *bare(const tn_knowledge *knowledge) {
#include "setup.c"
    return runtime;
}
int main(void) {
    tn_knowledge *knowledge = tn_load_pack(&(tn_pack_desc){.path = "build/runner.pack"});
    if (!bare(knowledge)) return 1;
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_to(stderr)});
    tn_add_system(setup, &movement);
#include "behaviour.top"
#include "show.rest"
    tn_runtime *runtime = tn_runtime_new(setup);
    for (int i = 0; i < 3; i++) tn_single_step(runtime);
    tn_query figures;
    tn_make_query(knowledge, &(tn_query_desc){.with = TN_TYPES(Figure)}, tn_log_to(stderr), &figures);
    for (tn_batch batch = {0}; tn_next_in(tn_reader(runtime, "view"), &figures, &batch);)
        printf(" shown at %.1f\n", tn_read(&batch, Figure)->to[0]);
}
C
    run 'cmake -B build -G Ninja && cmake --build build && build/my_program'
    printed 'haunts at 0.5, in tick 1; shown at 3.0'

    run_c <<'C'
#include <tenet/tenet.h>
#include "position.c"
int main(void) {
    tn_knowledge *base = tn_load_pack(&(tn_pack_desc){.path = "build/runner.pack"});
    const tn_type *types[] = {&Position_type};
    return !tn_fit_knowledge(&(tn_fit_desc){base, types, 1, .log = tn_log_to(stderr)});
}
C
}
