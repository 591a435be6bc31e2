// Reading Knowledge, and fitting it to a program's own structs.
#include "sample.h"

#include "base/array.h"

#include <tenet/contract.h>

// In another order than content's, and with bytes of its own.
typedef struct Body {
    double unseen;
    int32_t edge;
    float mass;
    bool alive;
} Body;
TN_DESCRIBE(Body, TN_ASPECT, TN_FIELD_WITH(Body, edge, TN_WORD, "stop|wrap", NULL), TN_FIELD(Body, mass, TN_NUMBER),
            TN_FIELD(Body, alive, TN_FLAG));

typedef struct Drop {
    float odds;
    char unseen[12];
    tn_being item;
} Drop;
TN_DESCRIBE(Drop, TN_ITEM, TN_FIELD(Drop, odds, TN_NUMBER), TN_FIELD_WITH(Drop, item, TN_REF, "Item", NULL));

typedef struct Loot {
    tn_list drops;
} Loot;
TN_DESCRIBE(Loot, TN_ASPECT, TN_FIELD_WITH(Loot, drops, TN_LIST, NULL, &Drop_type));

typedef struct Look {
    tn_asset face;
    tn_text say;
} Look;
TN_DESCRIBE(Look, TN_ASPECT, TN_FIELD(Look, face, TN_ASSET), TN_FIELD(Look, say, TN_TEXT));

typedef struct Score {
    int64_t points;
} Score;
TN_DESCRIBE(Score, TN_RESOURCE, TN_FIELD(Score, points, TN_INTEGER));

static const tn_type *const types[] = {&Body_type, &Loot_type, &Score_type};

TEST(reads_find_what_content_wrote_and_allocate_nothing) {
    ledger account = {0};
    tn_knowledge *knowledge = bake_sample(allocator_with(&account));
    long allocations = account.allocations;

    tn_being bat = tn_find_being(knowledge, "bat");
    tn_being gem = tn_find_being(knowledge, "gem");
    tn_lens looks = tn_lens_for(knowledge, tn_shape_of(knowledge, Look));
    const Look *look = tn_through(looks, bat, Look);
    assert_non_null(look);
    assert_string_equal(tn_known_text(knowledge, look->say), "eek");
    assert_string_equal(tn_asset_file(knowledge, look->face), "game/assets/faces/bat.png");
    assert_null(tn_through(looks, gem, Look));
    assert_true(tn_claims(knowledge, gem, tn_find_concept(knowledge, "Item")));
    assert_false(tn_claims(knowledge, bat, tn_find_concept(knowledge, "Item")));

    assert_int_equal(account.allocations, allocations);
    tn_knowledge_free(knowledge);
    assert_int_equal(account.live_bytes, 0);
}

TEST(a_handle_that_stands_for_nothing_reads_as_nothing) {
    tn_knowledge *knowledge = bake_sample((tn_allocator){0});
    tn_shape look = tn_shape_of(knowledge, Look);
    int count = 1;
    assert_int_equal(tn_find_being(knowledge, "rat").id, 0);
    assert_null(tn_being_name(knowledge, (tn_being){9999}));
    assert_null(tn_being_aspect(knowledge, (tn_being){9999}, look));
    assert_null(tn_being_aspect(knowledge, tn_find_being(knowledge, "bat"), (tn_shape){9999}));
    assert_null(tn_through(tn_lens_for(knowledge, look), tn_find_being(knowledge, "bat"), Body));
    assert_null(tn_known_items(knowledge, (tn_list){9999}, 4, &count));
    assert_int_equal(count, 0);
    assert_null(tn_asset_file(knowledge, (tn_asset){9999}));
    tn_knowledge_free(knowledge);
}

TEST(a_field_is_located_by_its_path) {
    heard said = {0};
    tn_field_place place;
    tn_knowledge *knowledge = bake_sample((tn_allocator){0});
    assert_int_equal(tn_locate_field(knowledge, "Body.mass", log_into(&said), &place), TN_OK);
    assert_true(place.type == TN_NUMBER && place.offset == 4 && place.size == 4);
    assert_int_equal(tn_locate_field(knowledge, "Body.mas", log_into(&said), &place), TN_UNKNOWN_FIELD);
    assert_heard(&said, TN_UNKNOWN_FIELD, "did you mean 'mass'?");
    tn_knowledge_free(knowledge);
}

TEST(content_fills_a_programs_own_structs) {
    tn_knowledge *base = bake_sample((tn_allocator){0});
    assert_int_equal(tn_shape_of(base, Body).id, 0);
    tn_knowledge *fitted = tn_fit_knowledge(
        &(tn_fit_desc){.base = base, .types = types, .type_count = TN_COUNT_OF(types), .log = tn_log_to(stderr)});
    tn_knowledge_free(base);
    assert_non_null(fitted);

    tn_being bat = tn_find_being(fitted, "bat");
    const Body *body = tn_being_aspect(fitted, bat, tn_shape_of(fitted, Body));
    assert_true(body->unseen == 0 && body->edge == 1 && body->mass == 5 && body->alive);
    const Loot *loot = tn_being_aspect(fitted, bat, tn_shape_of(fitted, Loot));
    int count = 0;
    const Drop *drops = tn_known_items(fitted, loot->drops, sizeof *drops, &count);
    assert_int_equal(count, 2);
    assert_true(drops[0].odds == 0.25F && drops[1].odds == 1);
    assert_string_equal(tn_being_name(fitted, drops[1].item), "gem");
    const Look *look = tn_being_aspect(fitted, bat, tn_shape_of(fitted, Look));
    assert_string_equal(tn_asset_file(fitted, look->face), "game/assets/faces/bat.png");
    assert_int_not_equal(tn_shape_of(fitted, Score).id, 0);
    tn_knowledge_free(fitted);
}

static void assert_does_not_fit(const tn_knowledge *base, const tn_field *fields, const char *words) {
    heard said = {0};
    const tn_type *type = &(tn_type){"Body", TN_ASPECT, sizeof(Body), Body_type.alignment, fields, NULL, false};
    assert_null(
        tn_fit_knowledge(&(tn_fit_desc){.base = base, .types = &type, .type_count = 1, .log = log_into(&said)}));
    assert_heard(&said, TN_STRUCT_MISMATCH, words);
}

TEST(a_struct_that_differs_from_content_is_refused) {
    tn_knowledge *base = bake_sample((tn_allocator){0});
    const tn_field edge = TN_FIELD(Body, edge, TN_WORD);
    const tn_field mass = TN_FIELD(Body, mass, TN_NUMBER);
    const tn_field alive = TN_FIELD(Body, alive, TN_FLAG);
    const tn_field wide_mass = TN_FIELD_AS(Body, unseen, "mass", TN_NUMBER, NULL, NULL);
    assert_does_not_fit(base, (tn_field[]){edge, alive, TN_NO_FIELDS}, "Body.mass is missing");
    assert_does_not_fit(base, (tn_field[]){edge, alive, TN_FIELD(Body, mass, TN_INTEGER), TN_NO_FIELDS}, "type");
    assert_does_not_fit(base, (tn_field[]){edge, alive, wide_mass, TN_NO_FIELDS}, "a precise number in C");
    assert_does_not_fit(
        base, (tn_field[]){mass, alive, TN_FIELD_WITH(Body, edge, TN_WORD, "wrap|stop", NULL), TN_NO_FIELDS}, "words");
    assert_does_not_fit(NULL, (tn_field[]){TN_FIELD(Body, mass, TN_PRECISE), TN_NO_FIELDS}, "size");
    assert_does_not_fit(NULL, (tn_field[]){TN_FIELD(Body, alive, TN_ENTITY), TN_NO_FIELDS}, "size");
    assert_does_not_fit(NULL, (tn_field[]){edge, TN_NO_FIELDS}, "Body.edge needs its words");
    tn_knowledge_free(base);
}

TEST(every_allocation_of_a_fit_may_fail) {
    tn_knowledge *base = bake_sample((tn_allocator){0});
    tn_knowledge *fitted = NULL;
    for (long fail_at = 1; !fitted; fail_at++) {
        ledger account = {.fail_at = fail_at};
        fitted = tn_fit_knowledge(&(tn_fit_desc){.base = base,
                                                 .types = types,
                                                 .type_count = TN_COUNT_OF(types),
                                                 .allocator = allocator_with(&account),
                                                 .log = tn_log_nowhere()});
        assert_int_equal(fitted != NULL, account.allocations < fail_at);
        tn_knowledge_free(fitted);
        assert_int_equal(account.live_bytes, 0);
    }
    tn_knowledge_free(base);
}

RUN_TESTS(SCRATCH_CASE(reads_find_what_content_wrote_and_allocate_nothing),
          SCRATCH_CASE(a_handle_that_stands_for_nothing_reads_as_nothing), SCRATCH_CASE(a_field_is_located_by_its_path),
          SCRATCH_CASE(content_fills_a_programs_own_structs),
          SCRATCH_CASE(a_struct_that_differs_from_content_is_refused), SCRATCH_CASE(every_allocation_of_a_fit_may_fail))
