// Setting peers up, and giving each its frames in order of time.
#include "party.h"

#include <stdlib.h>
#include <string.h>

static const char *const folder = "game";
static const char content[] =
    "aspects: {Pawn: {player: integer = 0, x: number = 0, score: integer = 0, presses: integer = 0}}\n"
    "resources: {Record: {$profile: true, wins: integer}}\n"
    "beings: {pawn: {Pawn: {}}}\n";
static const char rules[] =
    "function on_player_joined(event)\n"
    "  spawn('pawn', {Pawn = {player = event.player}})\n"
    "  print(tick() .. ': joined ' .. event.player)\n"
    "end\n"
    "function on_player_left(event)\n"
    "  for e in query('Pawn') do if e.Pawn.player == event.player then e:destroy() end end\n"
    "  print(tick() .. ': left ' .. event.player)\n"
    "end\n"
    "function on_update()\n"
    "  for e in query('Pawn') do\n"
    "    local pawn = e.Pawn\n"
    "    pawn.x = pawn.x + axis('run', pawn.player)\n"
    "    if pressed('fire', pawn.player) then\n"
    "      pawn.presses = pawn.presses + 1\n"
    "      pawn.score = pawn.score + math.random(100)\n"
    "      print(tick() .. ': ' .. pawn.player .. ' has ' .. pawn.score .. ' from ' .. pawn.presses)\n"
    "    end\n"
    "  end\n"
    "end\n";

party *new_party(const char *script, int64_t last_tick) {
    party *all = calloc(1, sizeof *all);
    assert_non_null(all);
    all->manifest = "{name: game, format: 2, players: 8, input: {fire: [Space]}, axes: {run: [[A, D]]}}";
    all->script = script;
    all->last_tick = last_tick;
    all->net.latency = 0.04;
    return all;
}

void free_party(party *all) {
    for (peer *one = all->peers; one < all->peers + all->count; one++) {
        leave(one);
        tn_play_free(one->play);
        assert_silent(&one->log);
        assert_int_equal(one->memory.live_bytes, 0);
        test_files_free(one->files);
        free(one->printed.text);
    }
    free(all);
}

peer *add_peer(party *all) {
    assert_true(all->count < MOST_PEERS);
    peer *one = &all->peers[all->count++];
    one->files = test_files_new();
    test_files_put(one->files, "game/tenet.yaml", all->manifest);
    test_files_put(one->files, "game/content/all.yaml", content);
    test_files_put(one->files, "game/scripts/rules.lua", rules);
    test_files_put(one->files, "game/scripts/test.lua", all->script);
    one->desc = (tn_play_desc){.content = {.paths = &folder, .path_count = 1},
                               .setup = {.seed = (uint64_t)all->count, .omit_presentation = true},
                               .scripts = {.print = output_into(&one->printed), .most_bytes = 4 << 20},
                               .allocator = allocator_with(&one->memory),
                               .log = log_into(&one->log),
                               .file_system = test_file_system(one->files)};
    one->frame_seconds = 1.0 / 60;
    return one;
}

peer *enter(party *all, peer *one, tn_match_desc desc) {
    if (!one->play) one->play = tn_play_new(&one->desc);
    if (!one->play) assert_silent(&one->log);
    desc.transport = transport_on(&all->net);
    if (one == all->peers) desc.host = "here";
    if (one != all->peers && !desc.join) desc.join = all->peers->match->invite;
    if (!desc.last_tick) desc.last_tick = all->last_tick;
    if (!desc.input_delay) desc.input_delay = all->input_delay;
    one->socket = &all->net.sockets[all->net.socket_count];
    one->match = tn_match_new(one->play, &desc);
    one->next_frame_at = all->net.now + roll(&all->net) * one->frame_seconds;
    return one;
}

peer *add_host(party *all, int players) {
    return enter(all, add_peer(all), (tn_match_desc){.players = players});
}

peer *add_guest(party *all) {
    return enter(all, add_peer(all), (tn_match_desc){0});
}

void leave(peer *one) {
    tn_match_free(one->match);
    one->match = NULL;
}

// NULL once every match is over.
static peer *next_to_play(party *all) {
    peer *next = NULL;
    for (peer *one = all->peers; one < all->peers + all->count; one++) {
        if (one->match && tn_is_playing(one->play) && (!next || one->next_frame_at < next->next_frame_at)) next = one;
    }
    return next;
}

void play_for(party *all, double seconds) {
    double end = all->net.now + seconds;
    for (peer *one; (one = next_to_play(all)) && one->next_frame_at <= end;) {
        all->net.now = one->next_frame_at;
        if (all->before_frame) all->before_frame(all, one);
        one->frame = tn_play_frame(one->play, one->frame_seconds * (1 + one->clock_error));
        one->next_frame_at += one->frame_seconds;
    }
    all->net.now = end;
}

void play_out(party *all) {
    play_for(all, 60);
    assert_null(next_to_play(all));
}

const char *printed_by(const peer *one) {
    return one->printed.text ? one->printed.text : "";
}

void press_fire(peer *one, bool is_down) {
    assert_int_equal(tn_push_action(one->play->runtime, 0, tn_find_action(one->play->knowledge, "fire"), is_down),
                     TN_OK);
}

void assert_same_game(const peer *one, const peer *other) {
    assert_int_equal(tn_reader(one->play->runtime, NULL)->tick, tn_reader(other->play->runtime, NULL)->tick);
    assert_int_equal(tn_hash(one->play->runtime), tn_hash(other->play->runtime));
}
