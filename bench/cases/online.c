// The dungeon in a match, over the tests' simulated network.
#include "cases.h"
#include "support.h"

#include "../../tests/online/network.h"

#include <stdlib.h>
#include <string.h>

enum { WARM_UP = 120, LAST_TICK = WARM_UP + MATCH_FRAMES + 60, DEPTH = 8, PARTY = 4, SECONDS_COUNTED = 10 };

static const double frame_seconds = 1.0 / 60;

// ---- The game ----

// The dungeon is for one player, so it is read with more in its manifest. Each peer's input is the winning game's, or
// nothing, and a hand that never rests, so that every guess is wrong.
static int read_with_additions(void *user, const char *path, tn_output output) {
    static const char more[] = "players: 4\naxes: {aim_x: [pad.right_x], aim_y: [pad.right_y]}\n";
    const tn_file_system disk = tn_disk();
    const char *players = user;
    bool is_input = strcmp(path, WINNING_INPUT) == 0;
    int error = is_input && !strchr(players, '1') ? 0 : disk.read(disk.user, path, output);
    if (strcmp(path, DUNGEON "/tenet.yaml") == 0) (void)output.write(output.user, more, strlen(more));
    for (const char *player = players; is_input && *player; player++) {
        for (int tick = 0; tick < LAST_TICK + SECONDS_COUNTED * 60; tick++) {
            char lines[128];
            double time = (tick + 0.5) / 60;
            int size = snprintf(lines, sizeof lines, "%f axis aim_x %f %c\n%f axis aim_y %f %c\n", time, tick % 7 / 7.0,
                                *player, time, tick % 9 / 9.0, *player);
            (void)output.write(output.user, lines, (size_t)size);
        }
    }
    return error;
}

// `players` has the digit of each whose input it is given. With no Knowledge, it bakes its own.
static tn_play *open_dungeon(const tn_knowledge *knowledge, char *players) {
    static const char *const path = DUNGEON;
    tn_file_system files = tn_disk();
    files.read = read_with_additions;
    files.user = players;
    return tn_play_new(&(tn_play_desc){.content = {.paths = &path, .path_count = 1},
                                       .setup = {.knowledge = knowledge, .omit_presentation = true},
                                       .input = WINNING_INPUT,
                                       .players = (int)strlen(players),
                                       .ignore_saves = true,
                                       .log = strict_log(),
                                       .file_system = files});
}

// ---- A match ----

typedef struct gathering {
    network net;
    tn_play *plays[PARTY];
    tn_match *matches[PARTY];
    int count;
    int64_t ticks_run_again; // when it was warm
} gathering;

static void play_frames(gathering *all, int count) {
    for (int frame = 0; frame < count; frame++) {
        all->net.now += frame_seconds;
        for (int i = 0; i < all->count; i++) tn_play_frame(all->plays[i], frame_seconds);
    }
}

static int64_t count_ticks_run_again(const gathering *all) {
    int64_t count = 0;
    for (int i = 0; i < all->count; i++) count += all->matches[i]->ticks_run_again;
    return count;
}

static void gather(gathering *all, int count, network net, int64_t last_tick) {
    static char digits[PARTY][2] = {"1", "2", "3", "4"};
    *all = (gathering){.net = net};
    for (int i = 0; i < count; i++) {
        all->plays[i] = open_dungeon(i ? all->plays[0]->knowledge : NULL, digits[i]);
        all->matches[i] = tn_match_new(all->plays[i], &(tn_match_desc){.transport = transport_on(&all->net),
                                                                       .host = i ? NULL : "here",
                                                                       .join = i ? all->matches[0]->invite : NULL,
                                                                       .players = i ? 0 : count,
                                                                       .last_tick = last_tick});
        all->count++;
        while (all->matches[i]->player < 0) play_frames(all, 1);
    }
    while (tn_reader(all->plays[0]->runtime, NULL)->tick < WARM_UP) play_frames(all, 1);
    all->ticks_run_again = count_ticks_run_again(all);
}

static void disperse(gathering *all) {
    while (all->count) {
        tn_match_free(all->matches[--all->count]);
        tn_play_free(all->plays[all->count]);
    }
}

static void prepare_duel(void *state) {
    gather(state, 2, (network){.latency = (DEPTH - 0.5) * frame_seconds}, LAST_TICK);
}

static void play_duel(void *state) {
    play_frames(state, MATCH_FRAMES);
}

static uint64_t finish_duel(void *state) {
    gathering *all = state;
    double depth = (double)(count_ticks_run_again(all) - all->ticks_run_again) / (2 * MATCH_FRAMES);
    if (depth < DEPTH - 0.05) give_up("the frames of the match rolled back %.2f ticks, and not %d", depth, DEPTH);
    while (tn_is_playing(all->plays[0])) play_frames(all, 1);
    uint64_t hash = tn_hash(all->plays[0]->runtime);
    disperse(all);
    return hash;
}

const side match_frames = {sizeof(gathering), NULL, prepare_duel, play_duel, finish_duel, NULL};

// ---- The same ticks on one machine, as often as the two peers roll them back ----

typedef struct alone {
    tn_play *play;
    tn_snapshot *warm;
} alone;

static void run_ticks(const alone *playing, int count) {
    for (int i = 0; i < count; i++) tn_single_step(playing->play->runtime);
}

static void open_alone(void *state) {
    static char both[] = "12";
    alone *playing = state;
    playing->play = open_dungeon(NULL, both);
    run_ticks(playing, WARM_UP);
    tn_take_snapshot(playing->play->runtime, &playing->warm);
}

static void play_alone(void *state) {
    const alone *playing = state;
    for (int pass = 0; pass < 2 * DEPTH; pass++) {
        tn_restore(playing->play->runtime, playing->warm);
        run_ticks(playing, MATCH_FRAMES);
    }
}

static uint64_t finish_alone(void *state) {
    const alone *playing = state;
    run_ticks(playing, LAST_TICK - WARM_UP - MATCH_FRAMES);
    return tn_hash(playing->play->runtime);
}

static void close_alone(void *state) {
    const alone *playing = state;
    tn_snapshot_free(playing->warm);
    tn_play_free(playing->play);
}

const side plain_ticks = {sizeof(alone), open_alone, NULL, play_alone, finish_alone, close_alone};

// ---- Traffic ----

static double count_kilobytes(bool are_sent) {
    gathering *all = allocate(1, sizeof *all);
    gather(all, PARTY, (network){.latency = 0.05, .jitter = 0.005, .loss = 0.01}, 0);
    const endpoint *guest = &all->net.sockets[1];
    const size_t *bytes = are_sent ? &guest->sent : &guest->delivered;
    size_t before = *bytes;
    play_frames(all, SECONDS_COUNTED * 60);
    double kilobytes = (double)(*bytes - before) / SECONDS_COUNTED / 1000;
    disperse(all);
    free(all);
    return kilobytes;
}

double count_kilobytes_sent(void) {
    return count_kilobytes(true);
}

double count_kilobytes_received(void) {
    return count_kilobytes(false);
}
