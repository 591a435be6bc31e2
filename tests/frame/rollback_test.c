// What presentation sees and hears across rollbacks.
#include "game.h"

#include <stdio.h>

enum { TICKS = 120, KINDS = 3, DEEPEST = 9, MOST_BIRTHS = 8192 };

static struct {
    int wishes[TICKS + 1][KINDS]; // how many of each kind of Hit a tick has, as its input would decide
    int unshown[TICKS + 1][KINDS];
    int expected[TICKS + 1][KINDS], forwarded[TICKS + 1][KINDS], consumed[TICKS + 1][KINDS];
    int births;
    int shadows_made[MOST_BIRTHS];
    tn_snapshot *before[TICKS + 1];
} model;

static void set_unseen(bool unseen) {
    tn_pace pace = tn_pace_of(game.runtime);
    pace.unseen = unseen;
    tn_set_pace(game.runtime, pace);
}

// Each Hit is on a new rock, whose x tells it from every other that was ever born, in any run.
static void throw_rocks(tn_step *step) {
    for (int kind = 0; kind < KINDS; kind++) {
        for (int i = 0; i < model.wishes[step->tick][kind]; i++) {
            tn_entity rock = tn_spawn(step, being(being_rock));
            assert_true(++model.births < MOST_BIRTHS);
            tn_edit(step, rock, Position)->x = (float)model.births;
            tn_publish(step, Hit, &(Hit){rock, (int32_t)step->tick * KINDS + kind});
            tn_publish(step, Death, &(Death){rock});
        }
    }
}

static void count_hits(const tn_step *step, int (*counts)[KINDS]) {
    int count = 0;
    const Hit *hits = tn_signals(step, Hit, &count);
    for (int i = 0; i < count; i++) counts[hits[i].damage / KINDS][hits[i].damage % KINDS]++;
}

static void cast_shadows(tn_step *source, tn_step *view) {
    count_hits(source, model.consumed);
    for (tn_batch batch = {0}; tn_next(source, &batch);) {
        const Position *at = tn_read(&batch, Position);
        for (int i = 0; i < batch.count; i++) {
            Shadow *shadow = tn_edit(view, tn_counterpart_of(source, tn_entity_at(&batch, i)), Shadow);
            if (shadow->x == 0) model.shadows_made[(int)(shadow->x = at[i].x)]++;
            assert_float_equal(shadow->x, at[i].x, 0);
        }
    }
}

static void hear_hits(tn_step *view) {
    count_hits(view, model.forwarded);
    int count = 0;
    const Hit *hits = tn_signals(view, Hit, &count);
    for (int i = 0; i < count; i++) assert_non_null(tn_look(view, hits[i].target, Shadow));
}

static void start_show(void) {
    memset(&model, 0, sizeof model);
    set_up_again((tn_setup_desc){0});
    ADD_WORLD(.name = "view", .group = TN_POST_FRAME, .presentation = true);
    ADD_HOOKS(.on_update = throw_rocks);
    ADD_SYSTEM(.name = "Hear", .world = "view", .run = hear_hits, .consumes = TN_TYPES(Hit), .reads = TN_TYPES(Shadow));
    ADD_BRIDGE(.name = "Cast", .to = "view", .run = cast_shadows, .query.with = TN_TYPES(Position),
               .grants = TN_TYPES(Shadow), .forwards = TN_TYPES(Hit));
    start();
}

static void end_show(void) {
    for (int tick = 0; tick <= TICKS; tick++) tn_snapshot_free(model.before[tick]);
}

// Of each kind in each tick, presentation is due the most that any run had which lasted until it looked.
static void run_tick(int tick, bool unseen) {
    set_unseen(unseen);
    assert_int_equal(tn_take_snapshot(game.runtime, &model.before[tick]), TN_OK);
    play(1);
    memcpy(model.unshown[tick], model.wishes[tick], sizeof model.wishes[tick]);
    for (int each = 1; !unseen && each <= tick; each++) {
        for (int kind = 0; kind < KINDS; kind++) {
            if (model.unshown[each][kind] > model.expected[each][kind])
                model.expected[each][kind] = model.unshown[each][kind];
        }
    }
    assert_memory_equal(model.forwarded, model.expected, sizeof model.expected);
    assert_memory_equal(model.consumed, model.expected, sizeof model.expected);
    if (!unseen)
        assert_int_equal(count_with(tn_reader(game.runtime, "view"), Shadow), count_with(game.writer, Position));
}

static void guess(tn_random *chance, int tick) {
    model.wishes[tick][tn_random_below(chance, KINDS)] = (int)tn_random_below(chance, 3);
}

static void roll_back(tn_random *chance, int present) {
    int wrong = present - (int)tn_random_below(chance, present < DEEPEST ? (uint32_t)present : DEEPEST);
    bool unseen = tn_random_below(chance, 4);
    set_unseen(unseen);
    assert_int_equal(tn_restore(game.runtime, model.before[wrong]), TN_OK);
    for (int tick = wrong; tick <= present; tick++) {
        if (tn_random_below(chance, 3) == 0) guess(chance, tick);
        run_tick(tick, unseen && (tick < present || tn_random_below(chance, 2)));
    }
}

TEST(each_signal_is_heard_once_and_no_counterpart_passes_to_another_entity) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        tn_random chance = {seed};
        start_show();
        for (int tick = 1; tick <= TICKS; tick++) {
            guess(&chance, tick);
            run_tick(tick, false);
            while (tn_random_below(&chance, 5) < 2) roll_back(&chance, tick);
        }
        for (int i = 0; i < MOST_BIRTHS; i++) assert_in_range(model.shadows_made[i], 0, 1);
        end_show();
    }
}

static void hit_each_tick(tn_step *step) {
    tn_publish(step, Hit, &(Hit){game.cast[0], 1});
}

static void count_all_hits(tn_step *view) {
    int count = 0;
    tn_signals(view, Hit, &count);
    model.forwarded[0][0] += count;
}

TEST(the_same_signal_on_another_older_entity_is_news_unless_its_tick_is_long_past) {
    enum { LONG = 2500, REMEMBERED = 1024 };
    memset(&model, 0, sizeof model);
    ADD_WORLD(.name = "view", .group = TN_POST_FRAME, .presentation = true);
    ADD_HOOKS(.on_update = hit_each_tick);
    ADD_SYSTEM(.name = "Count", .world = "view", .run = count_all_hits, .consumes = TN_TYPES(Hit));
    ADD_BRIDGE(.name = "Forward", .to = "view", .forwards = TN_TYPES(Hit));
    start();
    game.cast[0] = spawn(being_rock);
    game.cast[1] = spawn(being_rock);
    assert_int_equal(tn_take_snapshot(game.runtime, &model.before[0]), TN_OK);
    for (int run = 0; run < 3; run++) {
        if (run == 2) game.cast[0] = game.cast[1];
        assert_int_equal(tn_restore(game.runtime, model.before[0]), TN_OK);
        play(LONG);
        assert_int_equal(model.forwarded[0][0], run == 2 ? LONG + REMEMBERED : LONG);
    }
    end_show();
}

// ---- Texts and lists ----

static void label(tn_step *step, tn_entity entity, const char *text, int32_t number) {
    tn_grant(step, entity, Label, &(Label){tn_make_text(step, text), tn_make_list(step, &number, sizeof number, 1)});
}

static void assert_label(const tn_step *step, tn_entity entity, const char *text, int32_t number) {
    const Label *found = tn_look(step, entity, Label);
    int count = 0;
    const int32_t *numbers = tn_items_of(step, found->numbers, int32_t, &count);
    assert_string_equal(tn_text_of(step, found->text), text);
    assert_int_equal(count, 1);
    assert_int_equal(numbers[0], number);
}

// Enough for the pool to be swept, which gives its ids out again.
static void litter(int count) {
    char text[1024];
    for (int i = 0; i < count; i++) {
        (void)snprintf(text, sizeof text, "%01000d", i);
        tn_make_text(game.writer, text);
    }
    play(1);
}

TEST(presentation_keeps_the_texts_and_lists_that_it_made_after_the_snapshot) {
    for (int litter_count = 0; litter_count <= 200; litter_count += 200) {
        start_show();
        tn_step *view = tn_writer(game.runtime, "view");
        tn_entity sign = spawn(being_crate);
        label(game.writer, sign, "before", 1);
        run_tick(1, false);
        label(game.writer, sign, "after", 2);
        litter(litter_count);
        tn_entity spark = tn_spawn(view, being(being_crate));
        label(view, spark, "spark", 3);

        assert_int_equal(tn_restore(game.runtime, model.before[1]), TN_OK);
        assert_label(game.writer, sign, "before", 1);
        label(game.writer, sign, "corrected", 4);
        assert_label(view, spark, "spark", 3);
        assert_int_equal(tn_make_text(game.writer, "spark").id, tn_look(view, spark, Label)->text.id);
        end_show();
    }
}

RUN_TESTS(GAME_CASE(each_signal_is_heard_once_and_no_counterpart_passes_to_another_entity),
          GAME_CASE(the_same_signal_on_another_older_entity_is_news_unless_its_tick_is_long_past),
          GAME_CASE(presentation_keeps_the_texts_and_lists_that_it_made_after_the_snapshot))
