// The rows of texts, refs and assets. Each is an id, and all but the field itself goes by what it names.
#include "shared.h"

#include "base/json.h"

static uint32_t id_at(const void *at) {
    uint32_t id;
    memcpy(&id, at, sizeof id);
    return id;
}

static const char *name_at(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return tn_type_of(field)->to_name(dictionary, field, at);
}

static bool same_names(const tn_dictionary *one, const tn_dictionary *other, const tn_field_record *field,
                       const void *at, const void *other_at) {
    const char *name = name_at(one, field, at);
    const char *other_name = name_at(other, field, other_at);
    return name == other_name || strcmp(name ? name : "", other_name ? other_name : "") == 0;
}

static uint64_t hash_name(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return tn_hash_text(name_at(dictionary, field, at));
}

static void print_name(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    tn_json_string(&(tn_json){.out = printer->out}, NULL, name_at(printer->dictionary, field, at));
}

static void save_name(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    tn_save_string(saver, name_at(saver->dictionary, field, at));
}

void tn_give_saved_name(tn_value_loader *loader, const tn_saved_field *saved, tn_saved_string *name, uint8_t *to) {
    const tn_field_record *now = saved->now;
    tn_value value = {.axes = {0}};
    if (!now) return;
    if (!tn_field_has(now, TN_HAS_CHARACTERS)) {
        if (tn_type_of(now)->load_name(loader, saved, name, &value) && to) tn_write_value(now, to, value);
    } else if (strlen(name->text) >= now->size) {
        tn_lose_large_value(loader, saved);
    } else if (to) {
        tn_write_characters(now, to, name->text, strlen(name->text));
    }
}

void tn_load_by_name(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    tn_give_saved_name(loader, saved, tn_load_string(loader), to);
}

// What these rows share.
#define ID_OF_A_NAME                                                                           \
    .size = sizeof(uint32_t), .sizes = TN_SIZE_BIT(sizeof(uint32_t)), .read = tn_read_32_bits, \
    .write = tn_write_32_bits, .same = same_names, .hash = hash_name, .print = print_name

// ---- Texts ----

static tn_bit_limit text_ids(const tn_catalog *catalog, const tn_field_record *field) {
    (void)field;
    return (tn_bit_limit){UINT32_MAX, tn_interner_count(&catalog->texts) - 1};
}

static const char *text_at(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    (void)field;
    return tn_text_in(dictionary, (tn_text){id_at(at)});
}

static int order_texts(const tn_dictionary *dictionary, const tn_field_record *field, const void *at,
                       const void *other_at) {
    return strcmp(text_at(dictionary, field, at), text_at(dictionary, field, other_at));
}

static bool load_text(tn_value_loader *loader, const tn_saved_field *saved, tn_saved_string *name, tn_value *value) {
    (void)saved;
    return loader->make_text(loader->user, name->text, &value->text);
}

const tn_type_info tn_text_type = {
    ID_OF_A_NAME,           .traits = TN_IS_DECLARED | TN_IS_POOLED,
    .name = "text",         .noun = "a text",
    .constant = "TN_TEXT",  .c_type = "tn_text",
    .lua_type = "string",   .takes = "text",
    .sound_bits = text_ids, .unsound = "a text does not exist",
    .order = order_texts,   .to_name = text_at,
    .save = save_name,      .load = tn_load_by_name,
    .load_name = load_text, .loads_from = 1U << TN_WORD | 1U << TN_CHARS,
};

// ---- Refs ----

static tn_bit_limit being_ids(const tn_catalog *catalog, const tn_field_record *field) {
    (void)field;
    return (tn_bit_limit){UINT32_MAX, catalog->beings.count - 1};
}

static const char *being_at(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    (void)field;
    const tn_catalog *catalog = dictionary->catalog;
    uint32_t id = id_at(at);
    return id && id < catalog->beings.count ? tn_catalog_text(catalog, catalog->beings.items[id].name) : NULL;
}

static bool load_being(tn_value_loader *loader, const tn_saved_field *saved, tn_saved_string *name, tn_value *value) {
    value->being = tn_being_now(loader, name);
    if (value->being.id || !*name->text) return true;
    tn_lose(loader, "%s.%s was saved as the being '%s', which is gone", saved->shape, saved->name, name->text);
    return false;
}

const tn_type_info tn_ref_type = {
    ID_OF_A_NAME,
    .traits = TN_IS_DECLARED | TN_HAS_ROLE | TN_MAY_BE_NONE,
    .name = "ref",
    .noun = "a ref",
    .constant = "TN_REF",
    .c_type = "tn_being",
    .lua_type = "tenet.Being",
    .takes = "the name of a being",
    .sound_bits = being_ids,
    .unsound = "a ref names no being of its role",
    .order = tn_order_bits,
    .to_name = being_at,
    .save = save_name,
    .load = tn_load_by_name,
    .load_name = load_being,
};

// ---- Assets ----

static tn_bit_limit asset_ids(const tn_catalog *catalog, const tn_field_record *field) {
    (void)field;
    return (tn_bit_limit){UINT32_MAX, catalog->assets.count - 1};
}

static const char *asset_at(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    (void)field;
    const tn_catalog *catalog = dictionary->catalog;
    uint32_t id = id_at(at);
    return id && id < catalog->assets.count ? tn_catalog_text(catalog, catalog->assets.items[id].path) : NULL;
}

// Two packages can each have an asset at one path.
static void save_asset(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    const tn_catalog *catalog = saver->dictionary->catalog;
    const char *path = asset_at(saver->dictionary, field, at);
    tn_save_string(saver, path);
    tn_save_string(
        saver, path && *path
                   ? tn_catalog_text(catalog, catalog->packages.items[catalog->assets.items[id_at(at)].package].name)
                   : NULL);
}

static void load_asset(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    const char *path = tn_load_string(loader)->text;
    const char *package = tn_load_string(loader)->text;
    if (!saved->now) return;
    tn_asset asset = *path ? tn_asset_now(loader, path, package) : (tn_asset){0};
    if (*path && !asset.id) {
        tn_lose(loader, "%s.%s was saved as the asset '%s', which no content uses now", saved->shape, saved->name,
                path);
    } else if (to) {
        memcpy(to, &asset, sizeof asset);
    }
}

const tn_type_info tn_asset_type = {
    ID_OF_A_NAME,
    .traits = TN_IS_DECLARED | TN_MAY_BE_NONE,
    .name = "asset",
    .noun = "an asset",
    .constant = "TN_ASSET",
    .c_type = "tn_asset",
    .lua_type = "string",
    .takes = "the path of an asset",
    .sound_bits = asset_ids,
    .unsound = "an asset does not exist",
    .to_name = asset_at,
    .save = save_asset,
    .load = load_asset,
};
