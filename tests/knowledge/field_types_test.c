// Every row of the table of field types keeps the same promises. A new type needs a field in `content` below.
#include "support/scratch.h"

#include "knowledge/value_parse.h"
#include "knowledge/value_save.h"

#include <tenet/bake.h>

#include <stdlib.h>

enum { ROUNDS = 300, LARGEST_VALUE = 512 };

// `one` and `other` differ in every field.
static const char content[] =
    "aspects:\n"
    "  All:\n"
    "    number: {type: number, min: -2.5, max: 100}\n"
    "    integer: {type: integer, min: -7, max: 100}\n"
    "    wide: {type: integer, min: -9007199254740993, max: 9007199254740993}\n"
    "    flag: flag\n"
    "    text: text\n"
    "    vector: {type: vector3, min: -2.5, max: 100}\n"
    "    word: stop | wrap\n"
    "    ref: ref\n"
    "    entity: entity\n"
    "    link: link\n"
    "    asset: asset\n"
    "    list: list of list of text\n"
    "    bounded: {type: list of flag, capacity: 3}\n"
    "    records: {type: list, capacity: 2, of: {at: entity, odds: number = 1, tags: list of integer}}\n"
    "    precise: {type: number, precise: true, min: -2.5, max: 100}\n"
    "    map: map of vector4\n"
    "    narrow: {type: integer, bits: 8, min: -7, max: 100}\n"
    "    natural: {type: integer, unsigned: true, bits: 64}\n"
    "    mode: {type: a | b | c, bits: 16, values: [0, 4, -8]}\n"
    "    chars: {type: text, bytes: 5}\n"
    "    array: {type: list, length: 2, of: {type: list of integer, length: 3, bits: 16, unsigned: true}}\n"
    "    record: {type: record, of: {x: number, inner: {type: record, of: {name: text}}}}\n"
    "beings:\n"
    "  one:\n"
    "    All: {number: 0.1, integer: -7, wide: 9007199254740993, flag: true, text: a, vector: [1, 2, 3], word: wrap,\n"
    "          ref: one, entity: pup, link: pup, asset: a.png, list: [[a], [b, c]], bounded: [yes, no],\n"
    "          precise: 0.1, map: {b: '#f00', a: '#0f0'}, record: {x: 1, inner: {name: a}},\n"
    "          narrow: -7, natural: 18446744073709551615, mode: c, chars: four, array: [[1, 65535], [2]],\n"
    "          records: [{at: pup, tags: [1]}]}\n"
    "    $children: {pup: {$being: none}}\n"
    "  other:\n"
    "    All: {number: 0.2, integer: 7, wide: 9007199254740992, flag: false, text: b, vector: [1, 2, 4], word: stop,\n"
    "          precise: 0.10000000001, map: {b: '#f00', c: '#0f0'}, record: {x: 1, inner: {name: b}},\n"
    "          narrow: 7, natural: 18446744073709551614, mode: 12, chars: fou, array: [[1, 65535], [0, 2]],\n"
    "          ref: other, asset: b.png, list: [[a, b], [c]], bounded: [yes, no, no], records: [{tags: [2]}]}\n";

// What stands for a game: Knowledge, and the texts and lists that loading has made.
typedef struct game {
    tn_allocator heap;
    tn_arena arena;
    tn_knowledge *knowledge;
    tn_dictionary dictionary;
    tn_shape shape;
    const tn_field_record *fields;
    uint32_t field_count, size;
} game;

static tn_knowledge *bake(const char *text, tn_log log) {
    put_scratch_file("game/tenet.yaml", "name: game\n");
    put_scratch_file("game/assets/a.png", "a");
    put_scratch_file("game/assets/b.png", "b");
    put_scratch_file("game/content/a.yaml", text);
    return tn_bake(&(tn_bake_desc){.paths = (const char *[]){"game"}, .path_count = 1, .log = log});
}

static void open_game(game *all) {
    *all = (game){.arena.allocator = &all->heap, .knowledge = bake(content, tn_log_to(stderr))};
    assert_non_null(all->knowledge);
    all->dictionary.catalog = &all->knowledge->catalog;
    all->shape = tn_find_shape(all->knowledge, "All");
    const tn_shape_record *shape = tn_shape_record_of(all->knowledge, all->shape);
    all->fields = all->knowledge->catalog.fields.items + shape->fields.first;
    all->field_count = shape->fields.count;
    all->size = shape->size;
    assert_in_range(all->size, 1, LARGEST_VALUE);
}

static void close_game(game *all) {
    tn_array_free(&all->heap, &all->dictionary.made);
    tn_arena_free(&all->arena);
    tn_knowledge_free(all->knowledge);
}

static const uint8_t *value_of(const game *all, const char *being) {
    const tn_catalog *catalog = &all->knowledge->catalog;
    tn_row row = catalog->beings.items[tn_find_being(all->knowledge, being).id].row;
    return catalog->data.items + row.offset + tn_layout_part(catalog, row.layout, all->shape)->offset;
}

// ---- Saving and loading ----

static void *make(game *all, uint32_t count, uint32_t item_size, uint32_t *id) {
    void *items = tn_arena_allocate(&all->arena, tn_align_up((size_t)count * (item_size ? item_size : 1), 16));
    *id = TN_MADE_IN_PLAY | all->dictionary.made.count;
    assert_true(items && tn_array_push(&all->heap, &all->dictionary.made, ((tn_slice){items, count, item_size})));
    return items;
}

static bool make_text(void *user, const char *characters, tn_text *text) {
    uint32_t size = (uint32_t)strlen(characters) + 1;
    memcpy(make(user, size, TN_TEXT_ITEM_SIZE, &text->id), characters, size);
    return true;
}

static void *make_list(void *user, uint32_t count, uint32_t item_size, tn_list *list) {
    return make(user, count, item_size, &list->id);
}

static tn_entity same_entity(void *user, tn_entity saved) {
    (void)user;
    return saved;
}

static void lose(void *user, const char *format, va_list arguments) {
    (void)user, (void)arguments;
    fail_msg("a value was lost: %s", format);
}

// Saves each field of `from`, and loads it over `to`.
static void save_and_load(game *all, const uint8_t *from, uint8_t *to) {
    tn_value_saver saver = {.dictionary = &all->dictionary, .out.allocator = &all->heap};
    tn_save_description(&saver, all->shape);
    for (uint32_t i = 0; i < all->field_count; i++)
        tn_save_field(&saver, &all->fields[i], from + all->fields[i].offset);
    tn_encoder image = {.allocator = &all->heap};
    tn_finish_saving(&saver, &image);
    assert_false(image.failed);

    tn_decoder in = {image.bytes.items, image.bytes.items + image.bytes.count, false};
    tn_value_loader loader = {.knowledge = all->knowledge,
                              .dictionary = &all->dictionary,
                              .in = &in,
                              .arena = &all->arena,
                              .user = all,
                              .lose = lose,
                              .entity_now = same_entity,
                              .make_text = make_text,
                              .make_list = make_list};
    tn_saved_field whole = {.name = "All"};
    tn_begin_loading(&loader);
    tn_load_description(&loader, &whole);
    tn_match_fields(all->dictionary.catalog, &whole, all->shape);
    assert_int_equal(whole.part_count, all->field_count);
    tn_decoder values = in;
    for (uint32_t i = 0; i < whole.part_count; i++) tn_load_member(&loader, &whole.parts[i], NULL);
    assert_true(!in.damaged && in.at == in.end); // passing over a value reads just as much
    in = values;
    for (uint32_t i = 0; i < whole.part_count; i++) tn_load_member(&loader, &whole.parts[i], to);
    assert_true(!in.damaged && in.at == in.end);
    tn_value_loader_free(&loader);
    tn_value_saver_free(&saver);
    tn_array_free(&all->heap, &image.bytes);
}

// ---- Comparing ----

static void put_entity(const tn_value_printer *printer, tn_entity entity) {
    tn_put_format(printer->out, "%llu", (unsigned long long)entity.bits);
}

// Whether a field is the same in two values. Its hash and its JSON must say as much.
static bool is_same(const game *all, const tn_field_record *field, const uint8_t *one, const uint8_t *other) {
    const tn_dictionary *dictionary = &all->dictionary;
    const uint8_t *at[] = {one + field->offset, other + field->offset};
    tn_buffer printed[] = {{.allocator = &all->heap}, {.allocator = &all->heap}};
    for (int i = 0; i < 2; i++)
        tn_put_json_field(&(tn_value_printer){&printed[i], dictionary, put_entity, NULL, false}, field, at[i]);
    bool same = tn_same_field(dictionary, dictionary, field, at[0], at[1]);
    assert_int_equal(same, tn_hash_field(dictionary, field, at[0]) == tn_hash_field(dictionary, field, at[1]));
    assert_int_equal(same, strcmp(tn_buffer_text(&printed[0]), tn_buffer_text(&printed[1])) == 0);
    for (int i = 0; i < 2; i++) assert_int_equal(tn_buffer_finish(&printed[i]), TN_OK);
    return same;
}

static void check_round_trip(game *all, const uint8_t *value) {
    _Alignas(TN_MOST_ALIGNMENT) uint8_t loaded[LARGEST_VALUE];
    memset(loaded, 0xA5, sizeof loaded);
    save_and_load(all, value, loaded);
    for (uint32_t i = 0; i < all->field_count; i++) {
        if (!is_same(all, &all->fields[i], value, loaded))
            fail_msg("All.%s changed", tn_catalog_text(all->dictionary.catalog, all->fields[i].name));
    }
}

// ---- The tests ----

TEST(each_row_has_what_its_traits_call_for) {
    assert_false(tn_is_field_type(TN_FIELD_TYPE_COUNT));
#define CHECK_CONSTANT(type, row) assert_string_equal((row).constant, #type);
    TN_FIELD_TYPES(CHECK_CONSTANT)
    for (uint32_t i = 0; i < TN_FIELD_TYPE_COUNT; i++) {
        const tn_type_info *type = tn_field_types[i];
        assert_true(tn_is_field_type(i) && type->name && type->noun && !type->takes != !type->takes_for);
        assert_true(type->same && type->hash && type->print && type->save && type->load);
        assert_true(!type->sizes ? type->measure && !type->read && !type->write
                                 : type->read && type->write && type->c_type && (type->size || type->measure));
        assert_true(type->lua_type || type->traits & (TN_HAS_WORDS | TN_HAS_ITEMS | TN_HAS_FIELDS));
        assert_int_equal(!type->sound_bits, !type->unsound);
        assert_false(type->sound_bits && type->traits & (TN_IS_ENTITY | TN_HAS_ITEMS | TN_HAS_FIELDS));
        assert_int_equal(!type->items, !(type->traits & TN_HAS_ITEMS));
        assert_int_equal(!type->place_items, !(type->items && tn_holds_parts(type)));
        if (type->traits & (TN_IS_NUMERIC | TN_CAN_BE_PROBED)) assert_non_null(type->to_number);
        if (type->traits & (TN_IS_NUMERIC | TN_HAS_BOUNDS))
            assert_true(type->parse && type->to_number && type->from_number && type->format && type->check &&
                        type->range);
        for (uint32_t from = 0; from < TN_FIELD_TYPE_COUNT; from++) {
            const tn_type_info *old = tn_field_types[from];
            if (!(type->loads_from >> from & 1)) continue;
            assert_true((old->to_number && type->from_number) ||
                        ((old->load_name || old->traits & TN_HAS_CHARACTERS) &&
                         (type->load_name || type->traits & TN_HAS_CHARACTERS)) ||
                        (old->items && type->items) || old->traits & type->traits & TN_IS_ENTITY);
        }
    }
}

TEST(the_content_here_has_every_type_laid_out_as_its_row_says) {
    game all;
    open_game(&all);
    const tn_catalog *catalog = all.dictionary.catalog;
    bool is_met[TN_FIELD_TYPE_COUNT] = {0};
    for (const tn_field_record *field = all.fields; field < all.fields + all.field_count; field++) {
        is_met[field->type] = is_met[tn_innermost_item(catalog, field)->type] = true;
        assert_int_equal(field->offset % tn_field_alignment(catalog, field), 0);
        assert_true(tn_holds_parts(tn_type_of(field)) || tn_can_have_size(tn_type_of(field), field->size));
    }
    for (uint32_t i = 0; i < TN_FIELD_TYPE_COUNT; i++) {
        if (!is_met[i]) fail_msg("no field here is %s", tn_field_types[i]->noun);
    }
    close_game(&all);
}

TEST(values_that_differ_are_told_apart_and_each_survives_a_save) {
    game all;
    open_game(&all);
    for (uint32_t i = 0; i < all.field_count; i++)
        assert_false(is_same(&all, &all.fields[i], value_of(&all, "one"), value_of(&all, "other")));
    check_round_trip(&all, value_of(&all, "one"));
    check_round_trip(&all, value_of(&all, "other"));
    close_game(&all);
}

// C code can leave anything in a field. Small words make ids and counts that stand for something.
TEST(any_bits_survive_a_save_and_values_that_are_the_same_hash_alike) {
    game all;
    open_game(&all);
    tn_random random = {14};
    _Alignas(TN_MOST_ALIGNMENT) uint8_t values[2][LARGEST_VALUE] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t *value = values[round % 2];
        for (uint32_t at = 0; at < all.size; at += sizeof(uint32_t)) {
            uint64_t bits = tn_random_bits(&random);
            uint32_t words[] = {(uint32_t)bits, (uint32_t)bits % 4, (uint32_t)bits % 16, (uint32_t)bits | 0x7F800000};
            memcpy(value + at, &words[bits >> 62], sizeof(uint32_t));
        }
        check_round_trip(&all, value);
        for (uint32_t i = 0; i < all.field_count; i++) (void)is_same(&all, &all.fields[i], values[0], values[1]);
    }
    close_game(&all);
}

TEST(a_value_is_copied_whole_and_touches_nothing_beside_it) {
    game all;
    open_game(&all);
    for (const tn_field_record *field = all.fields; field < all.fields + all.field_count; field++) {
        if (!tn_type_of(field)->read) continue;
        uint8_t copy[LARGEST_VALUE];
        uint8_t expected[LARGEST_VALUE];
        memcpy(copy, value_of(&all, "other"), all.size);
        memcpy(expected, copy, all.size);
        memcpy(expected + field->offset, value_of(&all, "one") + field->offset, field->size);
        tn_write_value(field, copy + field->offset, tn_read_value(field, value_of(&all, "one") + field->offset));
        assert_memory_equal(copy, expected, all.size);
    }
    close_game(&all);
}

TEST(numbers_and_bounds_go_to_text_and_back_and_bounds_hold) {
    game all;
    open_game(&all);
    for (const tn_field_record *field = all.fields; field < all.fields + all.field_count; field++) {
        if (!(field->flags & TN_FIELD_HAS_MIN)) continue;
        const tn_type_info *type = tn_type_of(field);
        tn_site site = {all.dictionary.catalog, all.shape, field};
        tn_objection objection;
        tn_value value = tn_read_value(field, value_of(&all, "one") + field->offset);
        assert_int_equal(tn_check_bounds(site, value, &objection), TN_OK);
        tn_number_text text = type->format(value);
        assert_int_equal(tn_parse_scalar(site, text.text, strlen(text.text), &value, &objection), TN_OK);
        assert_int_equal(type->from_number(type->to_number(value), &value), TN_PARSED);
        assert_string_equal(type->format(value).text, text.text);

        tn_bound min;
        text = tn_format_bound(field, field->min);
        assert_int_equal(tn_parse_bound(site, text.text, strlen(text.text), &min), TN_PARSED);
        assert_int_equal(min.integer, field->min.integer);
        assert_int_equal(tn_convert_number(site, -1e17, &value, &objection), TN_OK);
        assert_int_equal(tn_check_bounds(site, value, &objection), TN_OUT_OF_RANGE);
        assert_contains(objection.message, text.text);
        assert_int_equal(tn_convert_number(site, INFINITY, &value, &objection), TN_OUT_OF_RANGE);
        assert_int_equal(tn_convert_number(site, NAN, &value, &objection), TN_WRONG_TYPE);
    }
    close_game(&all);
}

TEST(a_designer_who_names_no_type_is_told_of_each) {
    heard *diagnostics = calloc(1, sizeof *diagnostics);
    assert_null(bake("aspects: {All: {x: qqqqqqqq}}\n", log_into(diagnostics)));
    for (uint32_t i = 0; i < TN_FIELD_TYPE_COUNT; i++) {
        if (tn_type_has(i, TN_IS_DECLARED)) assert_contains(diagnostics->items[0].message, tn_field_types[i]->name);
    }
    free(diagnostics);
}

RUN_TESTS(CASE(each_row_has_what_its_traits_call_for),
          SCRATCH_CASE(the_content_here_has_every_type_laid_out_as_its_row_says),
          SCRATCH_CASE(values_that_differ_are_told_apart_and_each_survives_a_save),
          SCRATCH_CASE(any_bits_survive_a_save_and_values_that_are_the_same_hash_alike),
          SCRATCH_CASE(a_value_is_copied_whole_and_touches_nothing_beside_it),
          SCRATCH_CASE(numbers_and_bounds_go_to_text_and_back_and_bounds_hold),
          SCRATCH_CASE(a_designer_who_names_no_type_is_told_of_each))
