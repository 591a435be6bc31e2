// A save's contents as facts, in the order of history/image.h.
#include "facts.h"

#include "base/hash.h"
#include "history/image.h"

#include <inttypes.h>
#include <string.h>

typedef struct image {
    tn_fact_reader *reader;
    tn_facts *facts;
    tn_decoder *in;
    tn_saved_field *shapes;
    uint32_t shape_count;

    // The world in hand.
    tn_fact_id world;
    uint32_t mark, slot_count;
    uint64_t *handles;    // by slot
    tn_fact_id *entities; // the same
} image;

static const char *read_name(image *save) {
    return tn_load_string(&save->reader->values)->text;
}

static uint32_t read_whole(image *save) {
    return tn_fact_text(save->facts, "%" PRIu64, tn_decode(save->in));
}

static tn_fact_id note(image *save, tn_fact_id owner, const char *what, uint32_t value) {
    return tn_add_bookkeeping(save->facts, owner, tn_fact_text(save->facts, "%.300s", what), value);
}

static tn_fact_id note_player(image *save, int player) {
    return tn_add_bookkeeping(save->facts, 0, tn_fact_text(save->facts, "player %d", player + 1), 0);
}

static uint32_t digest_since(image *save, const uint8_t *start) {
    return tn_digest_text(save->facts, tn_hash_bytes(start, save->in->damaged ? 0 : (size_t)(save->in->at - start)));
}

static void skip_numbers(image *save) {
    for (uint32_t left = tn_decode_count(save->in); left && !save->in->damaged; left--) (void)tn_decode(save->in);
}

static const tn_saved_field *read_shape(image *save) {
    return &save->shapes[tn_decode_below(save->in, save->shape_count)];
}

static void read_value(image *save, tn_fact_id owner, const tn_saved_field *shape) {
    tn_fact_id value = tn_add_fact(save->facts, owner, tn_fact_text(save->facts, "%.300s", shape->name), 0);
    tn_read_field_facts(save->reader, value, shape, save->reader->knows_designs);
}

// ---- Before the worlds ----

static void read_game(image *save, tn_fact_id game) {
    note(save, game, "the tick rate", read_whole(save));
    note(save, game, "the seed", read_whole(save));
    uint64_t flags = tn_decode(save->in);
    note(save, game, "the flags",
         tn_fact_text(save->facts, "%s%s%s", flags & TN_IS_SUSPENDED ? "suspended" : "running",
                      flags & TN_SCENE_IS_NEW ? ", in a new scene" : "",
                      flags & TN_HAS_USED_CHANCE ? ", has used chance" : ""));
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        const char *place = flags >> (TN_FIRST_PLAYER_FLAG + player) & 1 ? "in" : "out";
        note(save, note_player(save, player), "the place", tn_fact_text(save->facts, "%s", place));
    }
    note(save, game, "the scene", tn_read_quoted(save->reader));
    for (uint32_t left = tn_decode_count(save->in); left && !save->in->damaged; left--) {
        uint32_t package = tn_fact_text(save->facts, "the package '%.300s'", read_name(save));
        tn_add_bookkeeping(save->facts, game, package, tn_read_quoted(save->reader));
    }
}

static void read_shapes(image *save) {
    uint32_t count = tn_decode_count(save->in);
    save->shapes = tn_load_scratch(&save->reader->values, ((size_t)count + 1) * sizeof *save->shapes);
    if (save->shapes) save->shapes->name = "";
    for (; save->shapes && save->shape_count < count && !save->in->damaged; save->shape_count++) {
        save->shapes[save->shape_count].name = read_name(save);
        (void)tn_decode(save->in);
        tn_load_description(&save->reader->values, &save->shapes[save->shape_count]);
    }
    for (uint32_t designs = tn_decode_count(save->in); designs && !save->in->damaged; designs--) skip_numbers(save);
}

static void read_opaque(image *save, tn_fact_id game, uint32_t key, tn_decoder block) {
    if (block.at == block.end) return;
    tn_add_bookkeeping(save->facts, game, key,
                       tn_digest_text(save->facts, tn_hash_bytes(block.at, (size_t)(block.end - block.at))));
}

static void read_sections(image *save, tn_fact_id game) {
    for (const char *name; *(name = read_name(save)) && !save->in->damaged;)
        read_opaque(save, game, tn_fact_text(save->facts, "the section '%.300s'", name), tn_decode_block(save->in));
}

static void read_controls(image *save, bool are_axes) {
    tn_facts *facts = save->facts;
    for (uint32_t left = tn_decode_count(save->in); left && !save->in->damaged; left--) {
        uint32_t key = tn_fact_text(facts, "the %s '%.300s'", are_axes ? "axis" : "action", read_name(save));
        for (int player = 0; player < TN_MOST_PLAYERS; player++) {
            uint32_t value = are_axes ? tn_fact_text(facts, "%s", tn_format_number(tn_decode_float(save->in)).text)
                                      : tn_fact_text(facts, "%s", tn_decode(save->in) ? "held" : "idle");
            tn_add_fact(facts, note_player(save, player), key, value);
        }
    }
}

// ---- Entities ----

static void read_slots(image *save) {
    save->slot_count = tn_decode_count(save->in);
    size_t room = (size_t)save->slot_count + 1;
    save->handles = tn_load_scratch(&save->reader->values, room * sizeof *save->handles);
    save->entities = tn_load_scratch(&save->reader->values, room * sizeof *save->entities);
    const uint8_t *start = save->in->at;
    for (uint32_t slot = 0; slot < save->slot_count && !save->in->damaged; slot++)
        save->handles[slot] = (tn_decode(save->in) << TN_MARK_BITS | save->mark) << TN_SLOT_BITS_ | slot;
    note(save, save->world, "the handles that have been used", digest_since(save, start));
}

// An entity is the same in both saves if its handle, its being and its name are.
static tn_fact_id read_identity(image *save) {
    uint32_t slot = tn_decode_below(save->in, save->slot_count);
    uint32_t serial = read_whole(save);
    const char *being = read_name(save);
    (void)tn_decode(save->in);
    const char *name = NULL;
    if (tn_decode(save->in) != TN_UNNAMED) {
        name = read_name(save);
        (void)read_name(save);
        if (save->reader->knows_designs && tn_decode(save->in) & TN_HAS_PLACEMENT) (void)tn_decode(save->in);
    }
    for (uint32_t left = save->reader->knows_designs ? tn_decode_count(save->in) : 0; left && !save->in->damaged;
         left--) {
        (void)read_name(save);
        (void)tn_decode(save->in);
    }
    being = *being ? being : "entity";
    uint32_t key = name ? tn_fact_text(save->facts, "%.150s '%.150s' #%" PRIu64, being, name, save->handles[slot])
                        : tn_fact_text(save->facts, "%.300s #%" PRIu64, being, save->handles[slot]);
    save->entities[slot] = tn_add_fact(save->facts, 0, key, 0);
    note(save, save->entities[slot], "the number in spawn order", serial);
    return save->entities[slot];
}

// An entity lists its shapes, and those that its state grants, before their values. Each list is read again then.
static void read_entity(image *save) {
    tn_fact_id entity = read_identity(save);
    uint32_t granted = *read_name(save) ? tn_decode_count(save->in) : 0;
    tn_decoder grants = *save->in;
    for (uint64_t left = 2 * (uint64_t)granted; left && !save->in->damaged; left--) (void)tn_decode(save->in);
    tn_decoder shapes = *save->in;
    skip_numbers(save);
    for (uint32_t left = tn_decode_count(&shapes); left && !save->in->damaged; left--)
        read_value(save, entity, &save->shapes[tn_decode_below(&shapes, save->shape_count)]);
    for (; granted && !save->in->damaged; granted--) {
        const tn_saved_field *shape = &save->shapes[tn_decode_below(&grants, save->shape_count)];
        (void)tn_decode(&grants);
        if (tn_decode(save->in)) read_value(save, note(save, entity, "(outside its state)", 0), shape);
    }
    save->in->damaged |= grants.damaged || shapes.damaged;
}

// The order in which systems meet entities can change what they do, so it is compared too.
static void read_entities(image *save) {
    uint64_t order = 0;
    for (uint32_t left = tn_decode_count(save->in); left && !save->in->damaged; left--) {
        order = tn_hash_mix(order, tn_decode(&(tn_decoder){save->in->at, save->in->end, false}));
        read_entity(save);
    }
    for (uint32_t left = tn_decode_count(save->in); left && !save->in->damaged; left--) {
        uint32_t child = tn_decode_below(save->in, save->slot_count);
        uint32_t parent = tn_decode_below(save->in, save->slot_count);
        order = tn_hash_mix(order, child);
        tn_add_fact(save->facts, save->entities[child], tn_fact_text(save->facts, "the parent"),
                    tn_fact_text(save->facts, "#%" PRIu64, save->handles[parent]));
    }
    for (uint32_t sets = tn_decode_count(save->in); sets && !save->in->damaged; sets--) {
        (void)read_shape(save);
        for (uint32_t left = tn_decode_count(save->in); left && !save->in->damaged; left--)
            order = tn_hash_mix(order, tn_decode(save->in));
    }
    note(save, save->world, "the order of the entities", tn_digest_text(save->facts, order));
}

// ---- Worlds, and what follows them ----

static void read_messages(image *save, const char *what) {
    tn_fact_id queue = note(save, save->world, what, 0);
    for (uint32_t i = 0, count = tn_decode_count(save->in); i < count && !save->in->damaged; i++) {
        const tn_saved_field *shape = read_shape(save);
        tn_fact_id message = tn_add_fact(save->facts, queue, tn_fact_text(save->facts, "[%" PRIu32 "]", i + 1),
                                         tn_fact_text(save->facts, "%.300s", shape->name));
        tn_read_field_facts(save->reader, message, shape, false);
    }
}

static void read_world(image *save, const char *name) {
    save->world = tn_add_fact(save->facts, 0, tn_fact_text(save->facts, "the world '%.300s'", name), 0);
    note(save, save->world, "the tick", read_whole(save));
    uint64_t bits = tn_decode_bits(save->in, sizeof bits);
    double seconds;
    memcpy(&seconds, &bits, sizeof seconds);
    note(save, save->world, "the seconds", tn_fact_text(save->facts, "%s", tn_format_double(seconds).text));
    note(save, save->world, "the next number in spawn order", read_whole(save));
    note(save, save->world, "the first number that has had no step", read_whole(save));
    read_slots(save);
    if (!save->in->damaged) read_entities(save);
    for (uint32_t left = tn_decode_count(save->in); left && !save->in->damaged; left--)
        read_value(save, save->world, read_shape(save));
    read_messages(save, "queued signals");
    read_messages(save, "queued events");
}

static void read_worlds(image *save) {
    const char *names[TN_MOST_WORLDS];
    uint32_t count = tn_decode_below(save->in, TN_MOST_WORLDS + 1);
    for (uint32_t i = 0; i < count; i++) names[i] = read_name(save);
    for (save->mark = 0; save->mark < count && !save->in->damaged; save->mark++) read_world(save, names[save->mark]);
}

static void read_bridges(image *save, tn_fact_id game) {
    for (uint32_t bridges = tn_decode_count(save->in); bridges && !save->in->damaged; bridges--) {
        uint32_t key = tn_fact_text(save->facts, "the bridge '%.300s'", read_name(save));
        const uint8_t *start = save->in->at;
        for (uint64_t left = 2 * (uint64_t)tn_decode_count(save->in); left && !save->in->damaged; left--)
            (void)tn_decode(save->in);
        tn_add_bookkeeping(save->facts, game, key, digest_since(save, start));
    }
}

static void read_libraries(image *save, tn_fact_id game) {
    for (uint32_t left = tn_decode_count(save->in); left && !save->in->damaged; left--) {
        const char *name = read_name(save);
        tn_decoder part = tn_decode_block(save->in);
        if (strcmp(name, "scripts") != 0) {
            read_opaque(save, game, tn_fact_text(save->facts, "the library '%.300s'", name), part);
        } else if (part.at != part.end) {
            tn_read_script_facts(save->facts, &part);
            save->in->damaged |= part.damaged;
        }
    }
}

void tn_read_image_facts(tn_fact_reader *reader) {
    image save = {.reader = reader, .facts = reader->facts, .in = &reader->in};
    tn_load_strings_alone(&reader->values);
    reader->quoted = tn_load_scratch(&reader->values, ((size_t)reader->values.string_count + 1) * sizeof(uint32_t));
    if (reader->in.damaged) return;
    tn_fact_id game = note(&save, 0, "the game", 0);
    read_game(&save, game);
    read_shapes(&save);
    if (reader->in.damaged) return;
    if (reader->knows_designs) read_sections(&save, game);
    read_controls(&save, false);
    read_controls(&save, true);
    read_worlds(&save);
    read_bridges(&save, game);
    read_libraries(&save, game);
}
