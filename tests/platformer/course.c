#include "course.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

static const char legend[] = "{'#': {solid: true}, '/': {class: slope_up}, '\\': {class: slope_down},"
                             " a: {class: low_rise}, b: {class: high_rise}, '-': {class: one_way}, H: {class: ladder},"
                             " '^': {class: hazard}, '.': none, '@': none, w: none}";

static void put_placement(tn_buffer *text, const course_desc *desc, char mark, const char *name, int half_height) {
    const char *at = strchr(desc->rows, mark);
    if (!at) return;
    int width = (int)strcspn(desc->rows, "\n") + 1;
    int column = (int)(at - desc->rows) % width;
    int row = (int)(at - desc->rows) / width;
    tn_put_format(text, "%s: {$being: %s, Position: {x: %d, y: %d}}, ", name, name,
                  (int)desc->corner + column * CELL + CELL / 2, (int)desc->corner + (row + 1) * CELL - half_height);
}

static tn_knowledge *bake_course(const course_desc *desc, heard *diagnostics) {
    tn_buffer text = {.allocator = &(tn_allocator){0}};
    tn_put_format(&text, "%s\nscenes: {level: {", desc->content ? desc->content : "");
    put_placement(&text, desc, '@', "hero", 7);
    put_placement(&text, desc, 'w', "walker", 6);
    tn_put_format(&text, "$tiles: {ground: {at: [%d, %d], legend: %s, rows: [", (int)desc->corner, (int)desc->corner,
                  legend);
    for (const char *row = desc->rows; *row; row = strchr(row, '\n') + 1)
        tn_put_format(&text, "'%.*s', ", (int)strcspn(row, "\n"), row);
    tn_put_format(&text, "]}}, %s}}\n", desc->placements ? desc->placements : "");
    tn_memory_file file = {"level.yaml", tn_buffer_text(&text), text.text.count};
    tn_bake_desc bake = {.paths = (const char *[]){HERE "/course", desc->map ? HERE "/maps" : HERE "/armed"},
                         .path_count = 1 + (desc->has_kit || desc->map),
                         .files = &file,
                         .file_count = 1,
                         .log = log_into(diagnostics)};
    bake.builtins = tn_kit_packages(&bake.builtin_count);
    tn_knowledge *knowledge = tn_bake(&bake);
    assert_int_equal(tn_buffer_finish(&text), TN_OK);
    return knowledge;
}

static void count_signals(tn_step *step) {
    course *played = step->user;
    int count;
    const Jumped *jumps = tn_signals(step, Jumped, &count);
    played->jumps += count;
    if (count) played->last_jump = jumps[count - 1];
    const Landed *landings = tn_signals(step, Landed, &count);
    played->landings += count;
    if (count) played->last_landing = landings[count - 1];
    (void)tn_signals(step, BumpedHead, &count);
    played->bumps += count;
    (void)tn_signals(step, Harmed, &count);
    played->harms += count;
    (void)tn_signals(step, Crushed, &count);
    played->crushes += count;
}

course *open_course_with(course_desc desc) {
    course *played = present(calloc(1, sizeof *played));
    if (!desc.rows) desc.rows = ".\n";
    played->knowledge = bake_course(&desc, &played->diagnostics);
    assert_silent(&played->diagnostics);
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = played->knowledge,
                                                    .scene = desc.map,
                                                    .tick_rate = desc.tick_rate,
                                                    .threads = desc.threads,
                                                    .always_thread = true,
                                                    .allocator = desc.allocator,
                                                    .log = log_into(&played->diagnostics)});
    tn_add_kit(setup, NULL);
    tn_add_system(setup, &(tn_system_desc){"Counting", .run = count_signals, .user = played, .main_thread = true,
                                           .consumes = TN_TYPES(Jumped, Landed, BumpedHead, Harmed, Crushed)});
    played->runtime = tn_runtime_new(setup);
    assert_silent(&played->diagnostics);
    played->game = tn_writer(played->runtime, NULL);
    play(played, 1); // so that each body knows what it stands on
    return played;
}

void close_course(course *played) {
    assert_silent(&played->diagnostics);
    tn_runtime_free(played->runtime);
    tn_knowledge_free(played->knowledge);
    free(played);
}

void play(course *played, int ticks) {
    for (int i = 0; i < ticks; i++) tn_single_step(played->runtime);
    assert_silent(&played->diagnostics);
}

void tilt(course *played, float x, float y) {
    tn_push_axis(played->runtime, 0, tn_find_axis(played->knowledge, "move_x"), x);
    tn_push_axis(played->runtime, 0, tn_find_axis(played->knowledge, "move_y"), y);
}

void hold_jump(course *played, bool is_down) {
    tn_push_action(played->runtime, 0, tn_find_action(played->knowledge, "jump"), is_down);
}

void *present(void *component) {
    assert_non_null(component);
    return component;
}

float feet_of(const course *played) {
    return hero(played, Position)->y + hero(played, Collider)->height / 2;
}
