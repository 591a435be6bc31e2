// The functions that a binding calls give what the macros give, and refuse what they refuse.
#include "game.h"

static void move_by_shape(tn_step *step) {
    tn_shape position = tn_find_shape(step->knowledge, "Position");
    tn_shape velocity = tn_find_shape(step->knowledge, "Velocity");
    for (tn_batch batch = {0}; (tn_next)(step, &batch);) {
        assert_ptr_equal(tn_write_by_shape(&batch, position), tn_write(&batch, Position));
        assert_ptr_equal(tn_read_by_shape(&batch, velocity), tn_read(&batch, Velocity));
        assert_true((tn_same)((tn_entity_at)(&batch, 1), game.cast[1]));
        assert_false((tn_same)((tn_entity_at)(&batch, 0), game.cast[1]));
        tell("%d", batch.count);
    }
}

TEST(batches_by_shape) {
    ADD_SYSTEM(.name = "Move", .run = move_by_shape, .reads = TN_TYPES(Velocity), .writes = TN_TYPES(Position));
    start();
    for (int i = 0; i < 2; i++) game.cast[i] = spawn(being_cart);
    play(1);
    assert_story("2");
}

TEST(misuse_is_reported) {
    start();
    spawn(being_cart);
    const tn_step *reader = tn_reader(game.runtime, NULL);
    tn_query placed = query_of((tn_query_desc){.with = TN_TYPES(Position)});
    tn_batch batch = {0};
    assert_true(tn_next_in(reader, &placed, &batch));
    assert_null(tn_write_by_shape(&batch, TN_SHAPE(reader, Position)));
    assert_heard(&game.diagnostics, TN_READ_ONLY, "through a reader");
    batch.count = 1;
    assert_null(tn_read_by_shape(&batch, (tn_shape){9999}));
    assert_int_equal(batch.count, 0);
    assert_heard(&game.diagnostics, TN_UNKNOWN_NAME, "no shape");
    assert_null(tn_edit_cache_by_name(game.writer, "Grid"));
    assert_heard(&game.diagnostics, TN_UNKNOWN_NAME, "no cache named Grid");
    assert_null(tn_entry_of_by_shape(reader, (tn_entries){0}, (tn_shape){9999}, &batch));
    assert_heard(&game.diagnostics, TN_BAD_ARGUMENT, "`key` and `value`");
}

TEST(chance_is_the_same) {
    tn_random inlined = {7};
    tn_random called = inlined;
    assert_true((tn_random_bits)(&called) == tn_random_bits(&inlined));
    assert_true((tn_random_fraction)(&called) == tn_random_fraction(&inlined));
    assert_int_equal((tn_random_below)(&called, 1000), tn_random_below(&inlined, 1000));
}

RUN_TESTS(GAME_CASE(batches_by_shape), GAME_CASE(misuse_is_reported), GAME_CASE(chance_is_the_same))
