// Links, against intrusive lists, and what watching costs a tick that changes nothing watched.
#include "cases.h"
#include "linked_game.h"
#include "support.h"

#include <stdlib.h>

// ---- Links. Each round deals the fans out anew among FEW idols, at random, and none keeps its idol. ----

typedef struct dealing {
    uint32_t *order;
    uint32_t idols[MANY]; // by fan
    uint32_t round;
    uint64_t sum;
} dealing;

static void deal(dealing *next) {
    if (!next->order) next->order = shuffled(MANY);
    next->round++;
    for (uint32_t fan = 0; fan < MANY; fan++)
        next->idols[fan] = (next->idols[fan] + 1 + next->order[(fan + next->round * 7919) % MANY] % (FEW - 1)) % FEW;
}

typedef struct fandom {
    game playing;
    dealing dealt;
    tn_entity fans[MANY], idols[FEW], found[MANY];
} fandom;

static void point(tn_step *step) {
    const fandom *all = step->user;
    const uint32_t *idol = all->dealt.idols;
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Likes *likes = tn_write(&batch, Likes);
        for (int i = 0; i < batch.count; i++) likes[i].whom = all->idols[*idol++];
    }
}

static void visit(tn_step *step) {
    fandom *all = step->user;
    uint64_t sum = 0;
    for (uint64_t idol = 0; idol < FEW; idol++) {
        int count = tn_linked(step, all->idols[idol], Likes, whom, all->found, MANY);
        for (int i = 0; i < count; i++) sum += idol * (all->found[i].bits - all->fans[0].bits);
    }
    all->dealt.sum = sum;
}

static void open_fandom(void *state) {
    fandom *all = state;
    all->playing.knowledge = bake_game("linked", NULL);
    tn_setup *setup = set_up(&all->playing, (tn_setup_desc){0});
    tn_add_system(setup, &(tn_system_desc){.name = "Point", .run = point, .user = all, .writes = TN_TYPES(Likes)});
    tn_add_system(setup, &(tn_system_desc){.name = "Visit", .run = visit, .user = all, .reads = TN_TYPES(Likes)});
    start_game(&all->playing, setup);
    spawn_many(&all->playing, "fan", MANY, all->fans);
    spawn_many(&all->playing, "idol", FEW, all->idols);
}

static void deal_fandom(void *state) {
    deal(&((fandom *)state)->dealt);
}

static uint64_t sum_of_fandom(void *state) {
    return ((fandom *)state)->dealt.sum;
}

static void close_fandom(void *state) {
    free(((fandom *)state)->dealt.order);
    close_game(state);
}

const side tenet_links = {sizeof(fandom), open_fandom, deal_fandom, tick_game, sum_of_fandom, close_fandom};

// Fans count from 1, so that 0 can end a list and be written to. The lists are in no order, and nothing is checked.
typedef struct lists {
    dealing dealt;
    struct {
        uint32_t idol, previous, next;
    } fans[1 + MANY];
    uint32_t firsts[FEW];
} lists;

static void join(lists *all, uint32_t fan, uint32_t idol) {
    uint32_t next = all->firsts[idol];
    all->fans[fan].idol = idol;
    all->fans[fan].previous = 0;
    all->fans[fan].next = next;
    all->fans[next].previous = fan;
    all->firsts[idol] = fan;
}

static void open_lists(void *state) {
    for (uint32_t fan = 1; fan <= MANY; fan++) join(state, fan, 0);
}

static void deal_lists(void *state) {
    deal(&((lists *)state)->dealt);
}

static void point_and_visit(void *state) {
    lists *all = state;
    for (uint32_t fan = 1; fan <= MANY; fan++) {
        uint32_t previous = all->fans[fan].previous;
        uint32_t next = all->fans[fan].next;
        all->fans[next].previous = previous;
        *(previous ? &all->fans[previous].next : &all->firsts[all->fans[fan].idol]) = next;
        join(all, fan, all->dealt.idols[fan - 1]);
    }
    uint64_t sum = 0;
    for (uint64_t idol = 0; idol < FEW; idol++) {
        for (uint32_t fan = all->firsts[idol]; fan; fan = all->fans[fan].next) sum += idol * (fan - 1);
    }
    all->dealt.sum = sum;
}

static uint64_t sum_of_lists(void *state) {
    return ((lists *)state)->dealt.sum;
}

static void close_lists(void *state) {
    free(((lists *)state)->dealt.order);
}

const side array_links = {sizeof(lists), open_lists, deal_lists, point_and_visit, sum_of_lists, close_lists};

// ---- Watching ----

static void move(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Place *restrict at = tn_write(&batch, Place);
        const Speed *restrict speed = tn_read(&batch, Speed);
        for (int i = 0; i < batch.count; i++) {
            at[i].x += speed[i].x * batch.dt;
            at[i].y += speed[i].y * batch.dt;
            at[i].z += speed[i].z * batch.dt;
        }
    }
}

static void open_walkers(game *playing, const char *watched) {
    scroll content;
    open_scroll(&content);
    put(&content, "aspects: {Health: {$watched: %s, now: integer = 5}}\n", watched);
    put(&content, "beings: {walker: {Place: {}, Speed: {}, Health: {}}}\n");
    playing->knowledge = bake_game("linked", text_of(&content));
    close_scroll(&content);
    tn_setup *setup = set_up(playing, (tn_setup_desc){0});
    tn_add_system(setup,
                  &(tn_system_desc){.name = "Move", .run = move, .reads = TN_TYPES(Speed), .writes = TN_TYPES(Place)});
    start_game(playing, setup);
    spawn_many(playing, "walker", MANY, NULL);
}

static void open_watched(void *playing) {
    open_walkers(playing, "true");
}

static void open_unwatched(void *playing) {
    open_walkers(playing, "false");
}

static uint64_t digest_places(void *state) {
    const game *playing = state;
    tn_query query;
    tn_make_query(playing->knowledge, &(tn_query_desc){.with = TN_TYPES(Place)}, strict_log(), &query);
    uint64_t sum = 0;
    for (tn_batch batch = {0}; tn_next_in(playing->reader, &query, &batch);) {
        const Place *at = tn_read(&batch, Place);
        for (int i = 0; i < batch.count; i++) sum += (uint64_t)((at[i].x + at[i].y * 3 + at[i].z * 5) * 64);
    }
    return sum;
}

const side watched_walkers = {sizeof(game), open_watched, NULL, tick_game, digest_places, close_game};
const side unwatched_walkers = {sizeof(game), open_unwatched, NULL, tick_game, digest_places, close_game};
