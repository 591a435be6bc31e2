// Putting a game together: at its start, and again at each reload.
#include "content.h"
#include "player.h"

#include <tenet/decision.h>
#include <tenet/kit.h>

static void push_input(int64_t tick, void *user) {
    const tn_player *player = user;
    if (player->driver.run_frame) return;
    tn_push_starting_players(player, tick);
    tn_push_scripted_input(&player->input, player->play.runtime, tick);
    tn_push_due_failures(player, tick);
    tn_push_due_list(player, tick);
}

// A set-up remembers its mistakes, and is refused for them once it is used.
static tn_setup *make_setup(tn_player *player, const tn_knowledge *knowledge) {
    tn_setup_desc desc = player->desc.setup;
    desc.knowledge = knowledge;
    desc.log = (tn_log){tn_relay, player};
    tn_setup *setup = tn_setup_new(&desc);
    tn_add_hooks(setup, &(tn_hooks_desc){.before_step = push_input, .user = player});
    tn_add_kit(setup, &(tn_kit_desc){.is_checked = player->desc.is_checked});
    tn_add_decisions(setup, NULL);
    if (setup && player->desc.add_systems) player->desc.add_systems(setup, player->desc.user);
    tn_add_scripts(setup, player->play.scripts);
    return setup;
}

static bool relay_print(void *user, const void *bytes, size_t size) {
    const tn_player *player = user;
    tn_output output = player->driver.print.write ? player->driver.print : player->desc.scripts.print;
    return output.write(output.user, bytes, size);
}

static bool make_runtime(tn_player *player) {
    const tn_play_desc *desc = &player->desc;
    tn_play *play = &player->play;
    if (!desc->setup.knowledge && tn_read_content(&desc->content, &player->own_knowledge)) return false;
    play->knowledge = desc->setup.knowledge ? desc->setup.knowledge : player->own_knowledge;
    bool has_sources = (desc->content.path_count || desc->content.file_count) && !tn_find_pack(&desc->content);
    play->content = has_sources ? &desc->content : NULL;

    if (!tn_check_player_count(desc, play->knowledge)) return false;
    if (desc->input && !tn_read_scripted_input(&player->input, desc, play->knowledge)) return false;
    play->last_input_tick = tn_last_scripted_tick(&player->input);

    tn_scripts_desc scripts = desc->scripts;
    if (scripts.print.write) scripts.print = (tn_output){relay_print, player};
    play->scripts = tn_scripts_new(&scripts);
    tn_add_kit_helpers(play->scripts);
    if (play->scripts && desc->add_functions) desc->add_functions(play->scripts, desc->user);
    play->runtime = tn_runtime_new(make_setup(player, play->knowledge));
    return play->runtime != NULL;
}

static bool is_given(const tn_load_desc *file) {
    return file->path || file->bytes;
}

static void repeat_edit(void *user, const char *line) {
    tn_player *player = user;
    const tn_play_desc *desc = &player->desc;
    if (desc->repeat_edit) {
        desc->repeat_edit(&player->play, line, desc->user);
    } else {
        tn_report(&desc->log, (tn_diagnostic){.status = TN_UNKNOWN_NAME, .file = desc->replay.path},
                  "this recording holds an edit that this program cannot repeat: '%s'", line);
    }
}

static tn_status resume(tn_player *player) {
    const tn_play_desc *desc = &player->desc;
    tn_play *play = &player->play;
    play->follows_replay = is_given(&desc->replay);
    if (play->follows_replay)
        return tn_start_replay(play->runtime, &(tn_replay_desc){desc->replay, repeat_edit, player});
    player->profile.is_the_players = tn_knows_player(player);
    tn_status status = tn_open_profile(player);
    if (!status) status = tn_list_slots(player);
    if (!status && is_given(&desc->load)) status = tn_play_load(play, &desc->load);
    return !status && desc->record ? tn_start_recording(play->runtime) : status;
}

tn_play *tn_play_new(const tn_play_desc *desc) {
    const tn_play_desc nothing = {0};
    if (!desc) desc = &nothing;
    if (is_given(&desc->replay) && (desc->input || is_given(&desc->load) || desc->record)) {
        tn_fail(&desc->log, TN_BAD_ARGUMENT,
                "a replay has its own start and its own input, so it takes no `input`, `load` or `record`");
        return NULL;
    }
    tn_player *player = tn_allocate(&desc->allocator, sizeof *player);
    if (!player) {
        tn_fail(&desc->log, TN_OUT_OF_MEMORY, "memory ran out while the game was started");
        return NULL;
    }
    player->desc = tn_complete_play_desc(desc, &player->lua_reader);
    player->play.ticks_left = INT64_MAX / 2;
    if (make_runtime(player) && resume(player) == TN_OK) return &player->play;
    tn_play_free(&player->play);
    return NULL;
}

void tn_play_free(tn_play *play) {
    if (!play || (play->runtime && tn_check_alone(play, "tn_play_free"))) return;
    tn_player *player = tn_player_of(play);
    const tn_allocator allocator = player->desc.allocator;
    tn_close_profile(player);
    tn_forget_lists(player);
    tn_forget_past(&player->past);
    tn_runtime_free(play->runtime);
    tn_scripts_free(play->scripts);
    tn_array_free(&allocator, &player->failures);
    tn_free_scripted_input(&allocator, &player->input);
    tn_knowledge_free(player->old_knowledge);
    tn_knowledge_free(player->own_knowledge);
    tn_release(&allocator, player, sizeof *player);
}

tn_status tn_play_reload(tn_play *play, const tn_knowledge *knowledge) {
    tn_status status = tn_check_alone(play, "tn_play_reload");
    if (status) return status;
    tn_player *player = tn_player_of(play);
    tn_knowledge *read = NULL;
    if (!knowledge) {
        status = tn_read_content(&player->desc.content, &read);
        if (status) return status;
        knowledge = read;
    }
    bool is_written = tn_flush_profile(player) == TN_OK;
    // The descriptor made a set-up before, so only memory can be lacking.
    tn_setup *setup = make_setup(player, knowledge);
    status = setup ? tn_reload(&play->runtime, setup) : TN_OUT_OF_MEMORY;
    if (status) {
        tn_knowledge_free(read);
        return status;
    }
    if (knowledge != player->own_knowledge) {
        tn_knowledge_free(player->old_knowledge);
        player->old_knowledge = player->own_knowledge;
        player->own_knowledge = read;
    }
    play->knowledge = knowledge;
    tn_forget_earlier_game(player);
    // The file may have values for resources that have only now been declared.
    if (is_written) (void)tn_open_profile(player);
    return TN_OK;
}
