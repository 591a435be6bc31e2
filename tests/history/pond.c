// The pond's systems. Each uses another part of the runtime, so that all of it is in play.
#include "pond.h"

#include <tenet/decision.h>

typedef struct Place {
    float x, y;
} Place;
TN_DESCRIBE(Place, TN_ASPECT, TN_FIELD(Place, x, TN_NUMBER), TN_FIELD(Place, y, TN_NUMBER));

typedef struct Swim {
    float heading, speed;
} Swim;
TN_DESCRIBE(Swim, TN_ASPECT, TN_FIELD(Swim, heading, TN_NUMBER), TN_FIELD(Swim, speed, TN_NUMBER));

typedef struct Belly {
    float fill;
} Belly;
TN_DESCRIBE(Belly, TN_ASPECT, TN_FIELD(Belly, fill, TN_NUMBER));

typedef struct Boat {
    int32_t player;
} Boat;
TN_DESCRIBE(Boat, TN_ASPECT, TN_FIELD(Boat, player, TN_INTEGER));

typedef int32_t Meal;
TN_DESCRIBE_ITEM(Meal, TN_INTEGER, NULL, NULL);

typedef struct Diary {
    tn_text title;
    tn_list meals;
} Diary;
TN_DESCRIBE(Diary, TN_ASPECT, TN_FIELD(Diary, title, TN_TEXT), TN_FIELD_WITH(Diary, meals, TN_LIST, NULL, &Meal_type));

typedef struct Ripple {
    float size;
} Ripple;
TN_DESCRIBE(Ripple, TN_COMPONENT, TN_FIELD(Ripple, size, TN_NUMBER));

typedef struct Census {
    int32_t born, eaten, failures;
} Census;
TN_DESCRIBE(Census, TN_RESOURCE, TN_FIELD(Census, born, TN_INTEGER), TN_FIELD(Census, eaten, TN_INTEGER),
            TN_FIELD(Census, failures, TN_INTEGER));

typedef struct Fed {
    tn_entity target;
    float amount;
} Fed;
TN_DESCRIBE(Fed, TN_SIGNAL, TN_FIELD(Fed, target, TN_ENTITY), TN_FIELD(Fed, amount, TN_NUMBER));

typedef struct Hatched {
    tn_entity fish;
} Hatched;
TN_DESCRIBE(Hatched, TN_EVENT, TN_FIELD(Hatched, fish, TN_ENTITY));

// A cache: how many bellies there are.
typedef struct Crowd {
    int count;
} Crowd;
TN_DESCRIBE(Crowd, TN_RESOURCE, TN_NO_FIELDS);

enum { MOST_FISH = 120, MOST_MEALS = 5 };

static void steer(tn_step *step) {
    tn_axis axis = tn_find_axis(step->knowledge, "steer");
    tn_action feed = tn_find_action(step->knowledge, "feed");
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        for (int i = 0; i < batch.count; i++) {
            int player = tn_read(&batch, Boat)[i].player;
            tn_write(&batch, Swim)[i].heading += tn_axis_value(step, player, axis) * batch.dt;
            if (tn_pressed(step, player, feed)) tn_publish(step, Fed, &(Fed){tn_entity_at(&batch, i), 0.4F});
        }
    }
}

static void swim(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Place *at = tn_write(&batch, Place);
        Swim *way = tn_write(&batch, Swim);
        for (int i = 0; i < batch.count; i++) {
            tn_random whim = tn_random_for(step, tn_entity_at(&batch, i));
            double homeward = tn_atan2(-at[i].y, -at[i].x);
            way[i].heading += (tn_random_fraction(&whim) - 0.5F) * 0.3F + (float)tn_sin(homeward - way[i].heading) / 50;
            at[i].x += (float)tn_cos(way[i].heading) * way[i].speed * batch.dt;
            at[i].y += (float)tn_sin(way[i].heading) * way[i].speed * batch.dt;
        }
    }
}

// One stream serves all of them, so the order in which a store keeps them shows in the result.
static void digest(tn_step *step) {
    int count;
    const Fed *feeds = tn_signals(step, Fed, &count);
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        for (int i = 0; i < batch.count; i++) {
            float *fill = &tn_write(&batch, Belly)[i].fill;
            *fill -= (float)(tn_exp(tn_random_fraction(tn_random_of(step))) * tn_pow(0.3, 3.5));
            for (int at = 0; at < count; at++) *fill += feeds[at].amount / (float)tn_ln(3.0 + at + i % 3);
            if (*fill < 0) tn_destroy(step, tn_entity_at(&batch, i));
        }
    }
}

static void breed(tn_step *step) {
    tn_random *chance = tn_random_of(step);
    for (uint32_t left = tn_random_below(chance, 4); left && tn_resource(step, Crowd)->count < MOST_FISH; left--) {
        tn_entity fish = tn_spawn(step, tn_find_being(step->knowledge, tn_random_below(chance, 5) ? "fish" : "pike"));
        Swim *way = tn_edit(step, fish, Swim);
        if (way) way->heading = tn_random_fraction(chance) * (float)(2 * TN_PI);
        tn_post(step, Hatched, &(Hatched){fish});
    }
}

static void keep_diaries(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        if (tn_random_below(tn_random_of(step), 8)) continue;
        Diary *diary = tn_write(&batch, Diary);
        char title[32];
        (void)snprintf(title, sizeof title, "day %d", (int)(step->tick % 1000));
        Meal meals[MOST_MEALS] = {++tn_edit_resource(step, Census)->eaten};
        int count;
        const Meal *earlier = tn_items_of(step, diary->meals, Meal, &count);
        for (int i = 0; i < count && i + 1 < MOST_MEALS; i++) meals[i + 1] = earlier[i];
        diary->title = tn_make_text(step, title);
        diary->meals = tn_make_list(step, meals, sizeof *meals, count < MOST_MEALS ? count + 1 : MOST_MEALS);
    }
}

// This comes after the waves, so its signal waits for the next tick.
static void on_hatched(tn_step *step, tn_entity self, const void *message) {
    (void)self;
    if (++tn_edit_resource(step, Census)->born % 16 == 0)
        tn_publish(step, Fed, &(Fed){((const Hatched *)message)->fish, 0.05F});
}

static void on_failure(tn_step *step, tn_entity self, const void *message) {
    (void)self;
    tn_edit_resource(step, Census)->failures += (int32_t)strlen(tn_text_of(step, *(const tn_text *)message));
}

static void sparkle(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        for (int i = 0; i < batch.count; i++) tn_write(&batch, Ripple)[i].size = tn_random_fraction(tn_random_of(step));
    }
}

static void empty_crowd(void *cache, void *user) {
    (void)user;
    ((Crowd *)cache)->count = 0;
}

static void join_crowd(void *cache, tn_entity entity, tn_shape shape, void *value, void *user) {
    (void)entity, (void)shape, (void)value, (void)user;
    ((Crowd *)cache)->count++;
}

static void leave_crowd(void *cache, tn_entity entity, tn_shape shape, const void *value, void *user) {
    (void)entity, (void)shape, (void)value, (void)user;
    ((Crowd *)cache)->count--;
}

void add_pond(tn_setup *setup) {
    const tn_system_desc systems[] = {
        {.name = "Steer", .run = steer, .reads = TN_TYPES(Boat), .writes = TN_TYPES(Swim), .publishes = TN_TYPES(Fed)},
        {.name = "Swim", .run = swim, .writes = TN_TYPES(Place, Swim), .parallel = true, .share_size = 8},
        {.name = "Digest", .run = digest, .writes = TN_TYPES(Belly), .consumes = TN_TYPES(Fed), .destroys = true},
        {.name = "Breed", .run = breed, .reads = TN_TYPES(Crowd), .spawns = true},
        {.name = "KeepDiaries", .run = keep_diaries, .writes = TN_TYPES(Diary), .exclusive = true},
        {.name = "Sparkle", .world = "view", .run = sparkle, .writes = TN_TYPES(Ripple)},
    };
    tn_add_cache(setup, &(tn_cache_desc){.type = &Crowd_type,
                                         .reset = empty_crowd,
                                         .follows = TN_TYPES(Belly),
                                         .gained = join_crowd,
                                         .lost = leave_crowd});
    for (size_t i = 0; i < sizeof systems / sizeof *systems; i++) tn_add_system(setup, &systems[i]);
    tn_add_decisions(setup, NULL);
    tn_add_handler(setup, &(tn_handler_desc){.message = &Hatched_type, .run = on_hatched});
    tn_add_handler(setup, &(tn_handler_desc){.message = TN_NAMED("SaveFailed"), .run = on_failure});
    tn_add_bridge(
        setup,
        &(tn_bridge_desc){
            .name = "Show", .from = "game", .to = "view", .query.with = TN_TYPES(Place), .grants = TN_TYPES(Ripple)});
}

pond_input pond_input_at(int player, int64_t tick) {
    tn_random whim = {(uint64_t)(tick / (5 + 2 * player) * 2 + player)};
    bool feed = tn_random_below(&whim, 6) == 0;
    return (pond_input){feed, (float)tn_random_below(&whim, 3) - 1};
}

void push_pond_input(tn_runtime *runtime, int player, pond_input input) {
    const tn_knowledge *knowledge = tn_reader(runtime, NULL)->knowledge;
    tn_push_action(runtime, player, tn_find_action(knowledge, "feed"), input.feed);
    tn_push_axis(runtime, player, tn_find_axis(knowledge, "steer"), input.steer);
}

bool play_pond(tn_runtime *runtime, int ticks) {
    for (; ticks > 0; ticks--) {
        int64_t tick = tn_reader(runtime, NULL)->tick + 1;
        for (int player = 0; player < 2; player++) push_pond_input(runtime, player, pond_input_at(player, tick));
        if (tn_single_step(runtime).status != TN_OK) return false;
    }
    return true;
}
