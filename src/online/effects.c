// Holding a tick's effects, and releasing them in the order in which they came.
#include "effects.h"

#include "base/hash.h"
#include "frame/step/step.h"

#include <inttypes.h>

typedef enum effect_kind { PRINT, REPORT, REQUEST, OPTIONS } effect_kind;
enum { MOST_REMEMBERED = 4096 };

// ---- Holding ----

static bool hold_print(void *effects, const void *bytes, size_t size) {
    tn_encode(effects, PRINT);
    tn_encode_block(effects, bytes, size);
    return true;
}

static void hold_report(void *effects, const tn_diagnostic *diagnostic) {
    tn_encode(effects, REPORT);
    tn_encode_block(effects, diagnostic, sizeof *diagnostic);
    tn_encode_string(effects, diagnostic->message);
    if (diagnostic->file) tn_encode_string(effects, diagnostic->file);
    if (diagnostic->source_line) tn_encode_block(effects, diagnostic->source_line, diagnostic->source_line_size);
}

tn_status tn_run_tick_and_hold(tn_player *player, tn_encoder *effects) {
    tn_runtime *runtime = player->play.runtime;
    bool showed_options = tn_shows_options(runtime);
    effects->bytes.count = 0;
    player->driver.log = (tn_log){hold_report, effects};
    player->driver.print = (tn_output){hold_print, effects};
    tn_status status = tn_run_bare_tick(runtime);
    player->driver.log = (tn_log){0};
    player->driver.print = (tn_output){0};

    if (tn_shows_options(runtime) && !showed_options) tn_encode(effects, OPTIONS);
    tn_show_options(runtime, showed_options);
    for (tn_request request; (request = tn_next_request(player->play.scripts)).kind != TN_NO_REQUEST;) {
        tn_encode(effects, REQUEST);
        tn_encode_block(effects, &request, sizeof request);
    }
    return effects->failed ? TN_OUT_OF_MEMORY : status;
}

// ---- Releasing ----

// Digits are left out of a script's, so that an error which shows a changing number still counts as one.
static uint64_t hash_of(const tn_diagnostic *diagnostic) {
    uint64_t hash = diagnostic->file ? tn_hash_string(diagnostic->file) + (uint64_t)diagnostic->line : 0;
    for (const char *at = diagnostic->message; *at; at++) {
        if (!diagnostic->file || *at < '0' || *at > '9') hash = tn_hash_mix(hash, (uint64_t)*at);
    }
    return hash;
}

// With no room to remember one, it is only given again.
static bool is_repeat(const tn_allocator *allocator, tn_given_reports *given, const tn_diagnostic *diagnostic) {
    uint64_t hash = hash_of(diagnostic);
    uint32_t known = tn_map_get(&given->numbers, hash);
    if (known) given->repeats.items[known - 1].count += diagnostic->severity == TN_ERROR;
    if (known || given->repeats.count == MOST_REMEMBERED ||
        !tn_array_push(allocator, &given->repeats, (tn_repeated_report){NULL, diagnostic->line, 1}))
        return known;
    char *file = diagnostic->file ? tn_allocate(allocator, strlen(diagnostic->file) + 1) : NULL;
    if (file) memcpy(file, diagnostic->file, strlen(diagnostic->file) + 1);
    given->repeats.items[given->repeats.count - 1].file = file;
    (void)tn_map_put(allocator, &given->numbers, hash, given->repeats.count);
    return false;
}

static void release_report(const tn_player *player, tn_given_reports *given, tn_decoder *effects) {
    tn_diagnostic diagnostic;
    memcpy(&diagnostic, tn_decode_block(effects).at, sizeof diagnostic);
    diagnostic.message = tn_decode_string(effects);
    if (diagnostic.file) diagnostic.file = tn_decode_string(effects);
    if (diagnostic.source_line) diagnostic.source_line = (const char *)tn_decode_block(effects).at;
    if (!is_repeat(&player->desc.allocator, given, &diagnostic))
        tn_send_diagnostic(player->desc.setup.log, &diagnostic);
}

static tn_stop stop_for(const tn_player *player, const tn_request *request) {
    if (request->kind == TN_QUIT_REQUEST) return TN_ALL_QUIT;
    if (request->kind != TN_LEAVE_REQUEST || !player->play.serves_matches || request->player > 0) return TN_NO_STOP;
    return request->player < 0 ? TN_ALL_LEAVE : TN_HOST_LEAVES;
}

tn_status tn_release_effects(tn_player *player, tn_given_reports *given, tn_decoder effects, tn_stop *stop) {
    tn_status first = TN_OK;
    while (effects.at < effects.end) {
        switch ((effect_kind)tn_decode(&effects)) {
        case PRINT: {
            tn_decoder line = tn_decode_block(&effects);
            tn_output output = player->desc.scripts.print;
            (void)output.write(output.user, line.at, (size_t)(line.end - line.at));
            break;
        }
        case REPORT: release_report(player, given, &effects); break;
        case OPTIONS: tn_show_options(player->play.runtime, true); break;
        case REQUEST: {
            tn_request request;
            memcpy(&request, tn_decode_block(&effects).at, sizeof request);
            tn_stop asked = stop_for(player, &request);
            if (asked > *stop) *stop = asked;
            tn_status status = asked ? TN_OK : tn_serve_request(player, &request);
            if (!first) first = status;
            break;
        }
        }
    }
    return first;
}

void tn_close_given_reports(const tn_player *player, tn_given_reports *given) {
    const tn_allocator *allocator = &player->desc.allocator;
    for (uint32_t i = 0; i < given->repeats.count; i++) {
        tn_repeated_report repeat = given->repeats.items[i];
        if (!repeat.file) continue;
        if (repeat.count > 1) {
            tn_report(&player->desc.setup.log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_SCRIPT_ERROR},
                      "the mistake at line %d of %s happened %" PRIu64 " times", repeat.line, repeat.file,
                      repeat.count);
        }
        tn_release(allocator, repeat.file, strlen(repeat.file) + 1);
    }
    tn_array_free(allocator, &given->repeats);
    tn_map_free(allocator, &given->numbers);
}
