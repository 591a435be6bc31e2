// Decisions: the guards of games/store, against the same machine written out in C.
#include "cases.h"
#include "things.h"

#include <tenet/decision.h>

typedef enum mood { IDLE, CHASE, FLEE, MOODS } mood;

// Before each round, one guard in 16 senses something new. In the first, all of them do.
enum { CALM_SPAN = 16 };

typedef struct weather {
    tn_random random;
    int round;
} weather;

static void change_senses(weather *now, int guard, Senses *senses) {
    if (now->round && guard % CALM_SPAN != now->round % CALM_SPAN) return;
    senses->distance = tn_random_fraction(&now->random);
    senses->health = tn_random_fraction(&now->random);
    senses->noise = tn_random_fraction(&now->random);
}

// ---- Tenet ----

typedef struct guarded_game {
    game store;
    weather now;
    tn_entity guards[MANY];
} guarded_game;

static float read_distance(tn_step *step, tn_entity guard, void *user) {
    (void)user;
    return tn_look(step, guard, Senses)->distance;
}

static float read_health(tn_step *step, tn_entity guard, void *user) {
    (void)user;
    return tn_look(step, guard, Senses)->health;
}

static float read_noise(tn_step *step, tn_entity guard, void *user) {
    (void)user;
    return tn_look(step, guard, Senses)->noise;
}

static void open_guarded_game(void *state) {
    guarded_game *guarded = state;
    guarded->store.knowledge = bake_game("store", NULL);
    tn_setup *setup = set_up(&guarded->store, (tn_setup_desc){0});
    tn_add_decisions(setup, NULL);
    tn_add_sensor(setup, &(tn_sensor_desc){.name = "distance", .read = read_distance, .reads = TN_TYPES(Senses)});
    tn_add_sensor(setup, &(tn_sensor_desc){.name = "health", .read = read_health, .reads = TN_TYPES(Senses)});
    tn_add_sensor(setup, &(tn_sensor_desc){.name = "noise", .read = read_noise, .reads = TN_TYPES(Senses)});
    start_game(&guarded->store, setup);
    spawn_many(&guarded->store, "guard", MANY, guarded->guards);
}

static void stir_game(void *state) {
    guarded_game *guarded = state;
    for (int i = 0; i < MANY; i++)
        change_senses(&guarded->now, i, tn_edit(guarded->store.writer, guarded->guards[i], Senses));
    guarded->now.round++;
}

static uint64_t digest_game(void *state) {
    const guarded_game *guarded = state;
    tn_being chase = tn_find_being(guarded->store.knowledge, "chase");
    tn_being flee = tn_find_being(guarded->store.knowledge, "flee");
    uint64_t digest = 0;
    for (int i = 0; i < MANY; i++) {
        tn_being now = tn_look(guarded->store.reader, guarded->guards[i], Brain)->state.being;
        digest = digest * MOODS + (uint64_t)((now.id == chase.id) * CHASE + (now.id == flee.id) * FLEE);
    }
    return digest;
}

const side tenet_decide = {sizeof(guarded_game), open_guarded_game, stir_game, tick_game, digest_game, close_game};

// ---- A switch ----

typedef struct plain_guards {
    weather now;
    Senses senses[MANY];
    mood moods[MANY];
    float times[MANY];
} plain_guards;

static void stir_plain_guards(void *state) {
    plain_guards *guards = state;
    for (int i = 0; i < MANY; i++) change_senses(&guards->now, i, &guards->senses[i]);
    guards->now.round++;
}

static mood next_mood(mood now, const Senses *senses) {
    switch (now) {
    case IDLE:
        if (senses->health < 0.2F) return FLEE;
        return senses->distance < 0.3F || senses->noise > 0.9F ? CHASE : IDLE;
    case CHASE:
        if (senses->health < 0.2F) return FLEE;
        return senses->distance > 0.6F && senses->noise < 0.9F ? IDLE : CHASE;
    default:
        if (senses->health <= 0.5F) return FLEE;
        return senses->distance < 0.3F ? CHASE : IDLE;
    }
}

static void switch_plain_guards(void *state) {
    plain_guards *guards = state;
    for (int i = 0; i < MANY; i++) {
        mood next = next_mood(guards->moods[i], &guards->senses[i]);
        guards->times[i] = next == guards->moods[i] ? guards->times[i] + 1.0F / 60 : 0;
        guards->moods[i] = next;
    }
}

static uint64_t digest_plain_guards(void *state) {
    const plain_guards *guards = state;
    uint64_t digest = 0;
    for (int i = 0; i < MANY; i++) digest = digest * MOODS + guards->moods[i];
    return digest;
}

const side switch_decide = {sizeof(plain_guards), NULL, stir_plain_guards, switch_plain_guards,
                            digest_plain_guards,  NULL};
