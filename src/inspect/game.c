// The game as a whole: how it stands, its timeline, and edits to it.
#include "inspector.h"

#include "base/number.h"
#include "frame/state/runtime.h"

#include <inttypes.h>

static int64_t reach_of(const tn_timeline *timeline) {
    return timeline->reach && timeline->rewind ? timeline->reach(timeline->user) : 0;
}

int tn_answer_game(tn_question *question) {
    const tn_inspector *inspector = question->inspector;
    const tn_runtime *runtime = *inspector->desc.runtime;
    const tn_step *step = tn_reader(runtime, NULL);
    tn_json *json = &question->json;
    char edition[24];
    (void)snprintf(edition, sizeof edition, "%" PRIu64, runtime->epoch);
    tn_json_begin_object(json, NULL);
    tn_json_string(json, "name", tn_describe_game(step->knowledge).name);
    tn_json_string(json, "scene", tn_scene_name(step->knowledge, tn_scene_of(step)));
    tn_json_integer(json, "tick", step->tick);
    tn_json_integer(json, "reach", reach_of(&inspector->desc.timeline));
    tn_json_integer(json, "errors", inspector->heard_count);
    tn_json_string(json, "edition", edition);
    tn_json_bool(json, "paused", tn_pace_of(runtime).paused);
    tn_json_bool(json, "unwritten", tn_has_unwritten_edits(inspector->desc.editor));
    tn_json_begin_array(json, "worlds");
    for (uint32_t i = 0; i < runtime->runner_count; i++) {
        if (!runtime->runners[i].is_omitted) tn_json_string(json, NULL, runtime->runners[i].desc->name);
    }
    tn_json_end_array(json);
    tn_json_end_object(json);
    return TN_HTTP_OK;
}

// The body is "pause", "play", "step", or "rewind" and the tick to go back to.
int tn_answer_time(tn_question *question) {
    static const char rewind_word[] = "rewind ";
    const tn_timeline *timeline = &question->inspector->desc.timeline;
    const char *order = question->body;
    bool plays = strcmp(order, "play") == 0;
    bool steps = strcmp(order, "step") == 0;
    int64_t back = 0;
    if (strncmp(order, rewind_word, strlen(rewind_word)) == 0) {
        int64_t now = tn_reader(question->runtime, NULL)->tick;
        int64_t tick;
        order += strlen(rewind_word);
        if (tn_parse_integer(order, strlen(order), &tick) != TN_PARSED || tick < 0 || tick > now) {
            return tn_decline(question, TN_HTTP_BAD_REQUEST, "A rewind takes a tick that has been.");
        }
        back = now - tick < reach_of(timeline) ? now - tick : reach_of(timeline);
    } else if (!plays && !steps && strcmp(order, "pause") != 0) {
        return tn_decline(question, TN_HTTP_BAD_REQUEST, "The body is pause, play, step or rewind TICK.");
    }
    tn_pace pace = tn_pace_of(question->runtime);
    pace.paused = !plays;
    (void)tn_set_pace(question->runtime, pace);
    if (back) timeline->rewind(timeline->user, back);
    if (steps && timeline->step) timeline->step(timeline->user);
    if (steps && !timeline->step) (void)tn_single_step(question->runtime);
    return tn_answer_game(question);
}

static void note_complaint(void *user, const tn_diagnostic *diagnostic) {
    if (diagnostic->file)
        tn_put_format(user, diagnostic->line ? "%s:%d: " : "%s: ", diagnostic->file, diagnostic->line);
    tn_put_format(user, "%s\n", diagnostic->message);
}

// The body is one line of the edit API.
int tn_answer_edit(tn_question *question) {
    tn_buffer said = {.allocator = question->out.allocator};
    tn_status status = tn_run_edit(question->inspector->desc.editor, question->body, tn_output_into(&said),
                                   (tn_log){note_complaint, &said});
    tn_json_begin_object(&question->json, NULL);
    tn_json_string(&question->json, status ? "error" : "printed", tn_buffer_text(&said));
    tn_json_end_object(&question->json);
    (void)tn_buffer_finish(&said);
    return status ? TN_HTTP_REFUSED_EDIT : TN_HTTP_OK;
}
