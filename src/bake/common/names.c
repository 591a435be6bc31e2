// Defining names and finding them. Each is entered as written, and again in small letters, so a name that is typed
// exactly costs one probe.
#include "names.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "names/normal_form.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_NAME = 128 };

// The id of the text in small letters, with no spaces around it. TN_NOT_INTERNED when it has none, and is not to get
// one.
static uint32_t small_id(tn_baking *bake, tn_piece text, bool interns) {
    text = tn_trim(text);
    size_t length = tn_piece_length(text);
    char small[SHORT_NAME];
    char *copy = length < sizeof small ? small : tn_allocate(bake->allocator, length);
    if (!copy) {
        tn_exhausted(bake);
        return TN_NOT_INTERNED;
    }
    small[0] = '\0';
    for (size_t i = 0; i < length; i++) copy[i] = tn_fold_case(text.start[i]);
    tn_interner *interner = &bake->document.interner;
    uint32_t id =
        interns ? tn_intern(bake->allocator, interner, copy, length) : tn_interner_find(interner, copy, length);
    if (copy != small) tn_release(bake->allocator, copy, length);
    return id;
}

// The same, of the text's composed form.
static uint32_t folded_id(tn_baking *bake, tn_piece text, bool interns) {
    if (!tn_may_compose(text.start, tn_piece_length(text))) return small_id(bake, text, interns);
    tn_buffer composed = {.allocator = bake->allocator};
    tn_put_normal_form(&composed, text.start, tn_piece_length(text), TN_COMPOSED);
    uint32_t id = composed.status ? TN_NOT_INTERNED : small_id(bake, tn_piece_of(tn_buffer_text(&composed)), interns);
    if (tn_buffer_finish(&composed)) tn_exhausted(bake);
    return id;
}

static bool is_folded(const tn_spelling *name) {
    for (uint32_t i = 0; i < name->length; i++) {
        if (tn_fold_case(name->text[i]) != name->text[i] || tn_may_compose(&name->text[i], 1)) return false;
    }
    return tn_piece_length(tn_trim(tn_piece_in(name))) == name->length;
}

static bool give_meaning(tn_baking *bake, uint32_t space, uint32_t id, uint32_t meaning) {
    if (id == TN_NOT_INTERNED) return tn_exhausted(bake);
    if (!tn_lengthen(bake, &bake->first_meanings, (size_t)id + 1)) return false;
    tn_meaning *first = &bake->first_meanings.items[id];
    if (first->meaning && first->space != space)
        return tn_remember(bake, &bake->other_meanings, tn_pair_key(space, id), meaning);
    *first = (tn_meaning){space, meaning};
    return true;
}

static uint32_t meaning_of(const tn_baking *bake, uint32_t space, uint32_t id) {
    if (id >= bake->first_meanings.count) return 0;
    tn_meaning first = bake->first_meanings.items[id];
    if (!first.meaning || first.space == space) return first.meaning;
    return tn_map_get(&bake->other_meanings, tn_pair_key(space, id));
}

bool tn_add_name(tn_baking *bake, uint32_t space, const tn_spelling *name, uint32_t meaning) {
    return give_meaning(bake, space, tn_spelling_id(&bake->document, name), meaning) &&
           (is_folded(name) || give_meaning(bake, space, folded_id(bake, tn_piece_in(name), true), meaning));
}

uint32_t tn_look_up_text(tn_baking *bake, uint32_t space, tn_piece typed) {
    return meaning_of(bake, space, folded_id(bake, typed, false));
}

uint32_t tn_look_up(tn_baking *bake, uint32_t space, const tn_spelling *typed) {
    uint32_t meaning = meaning_of(bake, space, tn_spelling_id(&bake->document, typed));
    return meaning || is_folded(typed) ? meaning : tn_look_up_text(bake, space, tn_piece_in(typed));
}

const tn_spelling *tn_new_name(tn_baking *bake, const tn_node *key, tn_name_rule rule, const char *what) {
    tn_piece text = tn_trimmed(key);
    size_t length = tn_piece_length(text);
    const char *fault = NULL;
    if (length == 0) {
        fault = "it is empty";
    } else if (rule == TN_IDENTIFIER) {
        if (!tn_is_identifier(text)) fault = "use only letters, digits and _";
    } else if (*text.start == '$') {
        fault = "only keys such as $prototype start with $";
    } else if (tn_piece_is(text, "none")) {
        fault = "that word means nothing at all";
    }
    if (fault) {
        tn_refuse(bake, key, *text.start == '$' ? TN_UNKNOWN_KEY : TN_BAD_NAME, "%s cannot be the name of %s: %s",
                  tn_node_phrase(key).text, what, fault);
        return NULL;
    }
    if (length == key->spelling->length) return key->spelling;
    const tn_spelling *name = tn_spell(&bake->document, text.start, length);
    if (name) tn_check_spelling(bake, key, name->text);
    return name;
}

void tn_refuse_duplicate(tn_baking *bake, const tn_node *key, const tn_node *earlier, const char *remedy) {
    if (earlier->place > key->place) {
        tn_refuse_duplicate(bake, earlier, key, remedy);
    } else if (tn_same_normal_form(&bake->document, tn_piece_in(key->spelling), tn_piece_in(earlier->spelling))) {
        tn_refuse(bake, key, TN_DUPLICATE_NAME, "%s is already defined, at %s%s", tn_node_phrase(key).text,
                  tn_where(bake, earlier).text, remedy);
    } else {
        tn_refuse(bake, key, TN_DUPLICATE_NAME, "%s differs only in case or spaces from %s, defined at %s%s",
                  tn_node_phrase(key).text, tn_node_phrase(earlier).text, tn_where(bake, earlier).text, remedy);
    }
}

void tn_check_spelling(tn_baking *bake, const tn_node *typed, const char *name) {
    if (typed->flags & TN_NODE_FROM_SHEET || tn_node_text(typed) == name || tn_node_is(typed, name)) return;
    if (tn_same_normal_form(&bake->document, tn_piece_of(tn_node_text(typed)), tn_piece_of(name))) return;
    tn_warn(bake, typed, TN_NAME_SPELLING, "%s is taken for '%s'; write it that way", tn_node_phrase(typed).text, name);
}

tn_range tn_publish_earlier_names(tn_baking *bake, const tn_node *was, uint32_t space) {
    tn_nodes names = tn_read_scalars(bake, was, "an earlier name");
    tn_range range = {names.count ? bake->catalog.indexes.count : 0, 0};
    for (uint32_t i = 0; i < names.count; i++) {
        const tn_node *key = &names.items[i];
        const tn_spelling *name = tn_new_name(bake, key, TN_PROPER_NAME, "anything");
        if (!name) continue;
        // Earlier names lie in the complement of their space, and mean the place that gave them.
        tn_node other = {.place = tn_look_up(bake, ~space, name)};
        if (other.place) {
            tn_refuse(bake, key, TN_DUPLICATE_NAME,
                      "%s is also given as an earlier name at %s, so a save could mean either",
                      tn_node_phrase(key).text, tn_where(bake, &other).text);
        } else if (tn_add_name(bake, ~space, name, key->place)) {
            range.count += tn_keep(bake, &bake->catalog.indexes, tn_publish_text(bake, name->text).id);
        }
    }
    return range;
}

tn_shape_plan *tn_shape_named(tn_baking *bake, const tn_spelling *name) {
    uint32_t meaning = tn_look_up(bake, TN_SHAPE_SPACE, name);
    return meaning ? bake->declared.items[meaning - 1] : NULL;
}

tn_shape_plan *tn_builtin_shape(tn_baking *bake, const char *name) {
    uint32_t meaning = tn_look_up_text(bake, TN_SHAPE_SPACE, tn_piece_of(name));
    return meaning ? bake->declared.items[meaning - 1] : NULL;
}

tn_field_plan *tn_field_named(tn_baking *bake, const tn_shape_plan *shape, const tn_spelling *name) {
    uint32_t meaning = tn_look_up(bake, shape->space, name);
    return meaning ? shape->fields.items[meaning - 1] : NULL;
}

tn_being_plan *tn_being_named(tn_baking *bake, const tn_spelling *name) {
    uint32_t meaning = tn_look_up(bake, TN_BEING_SPACE, name);
    return meaning ? &bake->beings.items[meaning - 1] : NULL;
}

static bool comes_nearer(tn_suggestion *suggestion, const tn_spelling *name) {
    tn_consider(suggestion, name->text);
    return suggestion->nearest == name->text;
}

const tn_shape_plan *tn_nearest_shape(tn_baking *bake, const tn_spelling *typed, bool concept) {
    tn_suggestion suggestion = {.typed = typed->text};
    const tn_shape_plan *nearest = NULL;
    for (uint32_t i = 0; i < bake->declared.count; i++) {
        const tn_shape_plan *shape = bake->declared.items[i];
        bool fits = shape->is_concept == concept && shape->record.kind <= TN_COMPONENT;
        if (fits && comes_nearer(&suggestion, shape->name)) nearest = shape;
    }
    return nearest;
}

const tn_field_plan *tn_nearest_field(const tn_shape_plan *shape, const tn_spelling *typed) {
    tn_suggestion suggestion = {.typed = typed->text};
    const tn_field_plan *nearest = NULL;
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        if (comes_nearer(&suggestion, shape->fields.items[i]->name)) nearest = shape->fields.items[i];
    }
    return nearest;
}

const tn_definition *tn_nearest_definition(tn_baking *bake, uint32_t space, const tn_spelling *typed) {
    tn_suggestion suggestion = {.typed = typed->text};
    const tn_definition *nearest = NULL;
    for (uint32_t i = 0; i < (space == TN_BEING_SPACE ? bake->beings.count : bake->scenes.count); i++) {
        const tn_definition *definition = tn_definition_at(bake, space, i);
        if (comes_nearer(&suggestion, definition->name)) nearest = definition;
    }
    return nearest;
}

tn_phrase tn_did_you_mean(const tn_spelling *name) {
    tn_suggestion suggestion = {.nearest = name ? name->text : NULL};
    tn_phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%s", tn_suggestion_text(&suggestion));
    return phrase;
}

// A sheet's header or a YAML anchor is met once for each use, and a search for a suggestion is slow.
static bool is_new_mistake(tn_baking *bake, const tn_node *name, uint32_t space) {
    uint64_t key = tn_hash_mix(tn_pair_key(name->place, tn_spelling_id(&bake->document, name->spelling)), space);
    if (tn_stopped(bake) || tn_map_get(&bake->said, key)) return false;
    return tn_remember(bake, &bake->said, key, 1) && !tn_may_be_unread(bake, name->spelling->text);
}

static uint32_t use_definition(tn_baking *bake, uint32_t space, const tn_node *name, uint32_t package) {
    uint32_t meaning = tn_look_up(bake, space, name->spelling);
    if (meaning) {
        const tn_definition *definition = tn_definition_at(bake, space, meaning - 1);
        tn_check_spelling(bake, name, definition->name->text);
        return tn_check_reach(bake, name, package, definition->home) ? meaning : 0;
    }
    if (is_new_mistake(bake, name, space)) {
        const tn_definition *nearest = tn_nearest_definition(bake, space, name->spelling);
        tn_refuse(bake, name, TN_UNKNOWN_NAME, "there is no %s %s%s", space == TN_BEING_SPACE ? "being" : "scene",
                  tn_node_phrase(name).text, tn_did_you_mean(nearest ? nearest->name : NULL).text);
    }
    return 0;
}

tn_being_plan *tn_use_being(tn_baking *bake, const tn_node *name, uint32_t package) {
    uint32_t meaning = use_definition(bake, TN_BEING_SPACE, name, package);
    return meaning ? &bake->beings.items[meaning - 1] : NULL;
}

tn_definition *tn_use_scene(tn_baking *bake, const tn_node *name, uint32_t package) {
    uint32_t meaning = use_definition(bake, TN_SCENE_SPACE, name, package);
    return meaning ? &bake->scenes.items[meaning - 1] : NULL;
}

tn_being_plan *tn_use_concrete_being(tn_baking *bake, const tn_node *name, uint32_t package) {
    tn_being_plan *being = tn_use_being(bake, name, package);
    if (!being || !being->is_abstract) return being;
    const tn_entry *cause = tn_latest_with(bake, &being->definition.entry, "$abstract");
    if (tn_reaches(bake, package, cause->package)) {
        tn_refuse(bake, name, TN_ABSTRACT_BEING, "%s is abstract (%s), so it can only be a prototype",
                  tn_node_phrase(name).text, tn_where(bake, cause->key).text);
    } else {
        tn_refuse(bake, cause->key, TN_ABSTRACT_BEING, "%s cannot be made abstract, because it is used at %s",
                  tn_node_phrase(name).text, tn_where(bake, name).text);
    }
    return NULL;
}

// The built-in package that seems to declare this name, though nothing requires it. Its YAML is only searched.
static const char *unrequired_home_of(tn_baking *bake, const tn_spelling *name) {
    const char *entry = tn_scratch_text(bake, "\n  %s:", name->text);
    if (!entry) return NULL;
    size_t length = strlen(entry);
    for (int i = 0; i < bake->desc->builtin_count; i++) {
        const tn_builtin_package *package = &bake->desc->builtins[i];
        if (tn_look_up_text(bake, TN_PACKAGE_SPACE, tn_piece_of(package->name))) continue;
        for (const tn_memory_file *file = package->files; file < package->files + package->file_count; file++) {
            for (size_t at = 0; length <= file->size - at; at++) {
                if (memcmp((const char *)file->bytes + at, entry, length) == 0) return package->name;
            }
        }
    }
    return NULL;
}

// For an unknown name that is a sheet's heading, or that stands in for a part of one. Otherwise "".
static const char *advice_on_column(tn_baking *bake, const tn_node *name) {
    const tn_source *source = tn_source_of(&bake->document, name->place);
    if (!source || !(name->flags & TN_NODE_FROM_SHEET) || name->flags & TN_NODE_CELL) return "";
    const char *advice = tn_scratch_text(bake, " (if the column '%.*s' holds remarks, start its heading with #)",
                                         name->width, source->text + (name->place - source->start));
    return advice ? advice : "";
}

static void refuse_shape(tn_baking *bake, const tn_node *name, bool concept) {
    const char *kind = concept ? "concept" : "aspect";
    const char *advice = concept ? "" : advice_on_column(bake, name);
    const char *home = unrequired_home_of(bake, name->spelling);
    const tn_shape_plan *nearest = tn_nearest_shape(bake, name->spelling, concept);
    if (home && !nearest) {
        tn_refuse(bake, name, TN_UNKNOWN_NAME,
                  "there is no %s %s; declare it, or add `%s` to `requires` in tenet.yaml%s", kind,
                  tn_node_phrase(name).text, home, advice);
    } else {
        tn_refuse(bake, name, TN_UNKNOWN_NAME, "there is no %s %s%s%s", kind, tn_node_phrase(name).text,
                  tn_did_you_mean(nearest ? nearest->name : NULL).text, advice);
    }
}

static tn_shape_plan *use_shape(tn_baking *bake, const tn_node *name, uint32_t package, bool concept) {
    tn_shape_plan *shape = tn_shape_named(bake, name->spelling);
    if (!shape) {
        if (is_new_mistake(bake, name, TN_SHAPE_SPACE)) refuse_shape(bake, name, concept);
        return NULL;
    }
    tn_check_spelling(bake, name, shape->name->text);
    for (uint32_t i = 0; i < shape->inferrers.count; i++) {
        if (tn_reaches(bake, package, shape->inferrers.items[i])) return shape;
    }
    return tn_check_reach(bake, name, package, shape->package) ? shape : NULL;
}

static const char *kind_phrase(const tn_shape_plan *shape) {
    static const char phrases[][16] = {"an aspect", "a component", "a resource", "a signal", "an event", "a record"};
    return shape->is_concept ? "a concept" : phrases[shape->record.kind];
}

tn_shape_plan *tn_use_concept(tn_baking *bake, const tn_node *name, uint32_t package) {
    tn_shape_plan *shape = use_shape(bake, name, package, true);
    if (!shape || shape->is_concept) return shape;
    tn_refuse(bake, name, TN_WRONG_KIND, "%s is %s, not a concept", shape->name->text, kind_phrase(shape));
    return NULL;
}

tn_shape_plan *tn_use_aspect(tn_baking *bake, const tn_node *name, uint32_t package, bool or_component) {
    tn_shape_plan *shape = use_shape(bake, name, package, false);
    if (!shape || (!shape->is_concept && shape->record.kind <= (or_component ? TN_COMPONENT : TN_ASPECT))) return shape;
    const char *remedy = shape->is_concept ? "; a being claims it in $concepts" : ", so no being can carry it";
    tn_refuse(bake, name, TN_WRONG_KIND, "%s is %s, not an aspect%s", shape->name->text, kind_phrase(shape),
              or_component ? " or a component" : remedy);
    return NULL;
}

tn_field_plan *tn_use_field(tn_baking *bake, const tn_node *name, const tn_shape_plan *shape) {
    tn_field_plan *field = tn_field_named(bake, shape, name->spelling);
    if (field) {
        tn_check_spelling(bake, name, field->name->text);
    } else if (name->spelling->text[0] == '$') {
        tn_refuse(bake, name, TN_UNKNOWN_KEY, "%s means nothing among the fields of %s", tn_node_phrase(name).text,
                  shape->name->text);
    } else if (!shape->broken) {
        tn_objection objection;
        tn_status status = tn_object_to_field(&bake->catalog, (tn_shape){shape->id}, name->spelling->text, &objection);
        tn_refuse(bake, name, status, "%s%s", objection.message, advice_on_column(bake, name));
    }
    return field;
}

// The names of a large catalog lie all over its memory, so each is sorted with its first bytes beside it.
typedef struct sort_key {
    uint64_t head[2];
    tn_definition *definition;
} sort_key;

static sort_key sort_key_of(tn_definition *definition) {
    sort_key key = {.definition = definition};
    for (uint32_t i = 0; i < sizeof key.head && i < definition->name->length; i++)
        key.head[i / 8] |= (uint64_t)(uint8_t)definition->name->text[i] << (56 - i % 8 * 8);
    return key;
}

static int by_name(const void *first, const void *second) {
    const sort_key *one = first;
    const sort_key *other = second;
    int differing = one->head[0] == other->head[0];
    if (one->head[differing] != other->head[differing]) return one->head[differing] < other->head[differing] ? -1 : 1;
    return strcmp(one->definition->name->text, other->definition->name->text);
}

bool tn_number_definitions(tn_baking *bake, uint32_t space, tn_indexes *by_id) {
    TN_ARRAY(sort_key) keys = {0};
    uint32_t count = space == TN_BEING_SPACE ? bake->beings.count : bake->scenes.count;
    if (!tn_make_room(bake, &keys, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (space == TN_BEING_SPACE && bake->beings.items[i].is_abstract) continue;
        keys.items[keys.count++] = sort_key_of(tn_definition_at(bake, space, i));
    }
    if (keys.count) qsort(keys.items, keys.count, sizeof *keys.items, by_name);
    bool has_room = tn_lengthen(bake, by_id, (size_t)keys.count + 1);
    for (uint32_t id = 1; has_room && id <= keys.count; id++) {
        keys.items[id - 1].definition->id = id;
        by_id->items[id] = keys.items[id - 1].definition->entry.owner;
    }
    tn_array_free(bake->allocator, &keys);
    return has_room;
}
