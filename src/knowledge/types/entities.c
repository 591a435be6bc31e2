// The rows of entities and links.
#include "shared.h"

static tn_entity entity_at(const void *at) {
    tn_entity entity;
    memcpy(&entity, at, sizeof entity);
    return entity;
}

static tn_value read_entity(const tn_field_record *field, const void *at) {
    (void)field;
    tn_value value = {.axes = {0}};
    value.entity = entity_at(at);
    return value;
}

static void write_entity(const tn_field_record *field, void *at, tn_value value) {
    (void)field;
    memcpy(at, &value.entity, sizeof value.entity);
}

static uint64_t hash_entity(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    (void)dictionary, (void)field;
    return entity_at(at).bits;
}

static void print_entity(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    (void)field;
    if (entity_at(at).bits) {
        printer->put_entity(printer, entity_at(at));
    } else {
        tn_put(printer->out, "null");
    }
}

static void save_entity(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    (void)field;
    tn_encode(&saver->out, entity_at(at).bits);
}

static void load_entity(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    (void)saved;
    tn_entity entity = {tn_decode(loader->in)};
    if (!to) return;
    entity = loader->entity_now(loader->user, entity);
    memcpy(to, &entity, sizeof entity);
}

// What these rows share.
#define HANDLE                                                                                                   \
    .c_type = "tn_entity", .lua_type = "tenet.Entity", .takes = "an entity", .size = sizeof(tn_entity),          \
    .sizes = TN_SIZE_BIT(sizeof(tn_entity)), .read = read_entity, .write = write_entity, .same = tn_same_hashes, \
    .hash = hash_entity, .print = print_entity, .save = save_entity, .load = load_entity

const tn_type_info tn_entity_type = {
    HANDLE,
    .traits = TN_IS_DECLARED | TN_IS_ENTITY,
    .name = "entity",
    .noun = "an entity",
    .constant = "TN_ENTITY",
    .loads_from = 1U << TN_LINK,
};

const tn_type_info tn_link_type = {
    HANDLE,
    .traits = TN_IS_DECLARED | TN_IS_ENTITY | TN_IS_LINK,
    .name = "link",
    .noun = "a link",
    .constant = "TN_LINK",
    .loads_from = 1U << TN_ENTITY,
};
