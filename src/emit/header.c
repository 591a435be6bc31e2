// The generated C header: its frame, and its concepts, lenses, beings and contract.
#include "header.h"

#include "documents.h"
#include "spelling.h"

#include "base/hash.h"

#include <inttypes.h>
#include <string.h>

static const char *name_in_c(tn_header_writer *writer, const char *kind, tn_text name) {
    const char *text = tn_catalog_text(writer->catalog, name);
    return tn_c_global(&writer->names, tn_c_join(&writer->names, "%s%s%s", writer->prefix, kind, text));
}

static void put_concepts(tn_header_writer *writer) {
    const tn_catalog *catalog = writer->catalog;
    tn_c_names *names = &writer->names;
    tn_put(writer->out, "\n// ---- Concepts ----\n");
    for (uint32_t id = 1; id < catalog->concepts.count; id++) {
        const char *name = writer->concept_names[id] = name_in_c(writer, "", catalog->concepts.items[id].name);
        tn_name_owner owner = {"the concept", tn_catalog_text(catalog, catalog->concepts.items[id].name)};
        if (tn_c_take(names, tn_c_join(names, "%s_ref", name), owner)) {
            tn_c_take(names, tn_c_join(names, "%s_of_being_", name), owner);
            tn_c_take(names, tn_c_join(names, "%s_of_token_", name), owner);
        }
        tn_put_format(writer->out, "\ntypedef struct %s_ref { tn_being being; } %s_ref;\n", name, name);
        tn_put_format(writer->out, "TN_DEFINE_ROLE_(%s, 0x%016" PRIX64 "U)\n", name, tn_hash_string(owner.name));
    }
}

static void put_shapes(tn_header_writer *writer) {
    const tn_catalog *catalog = writer->catalog;
    tn_put(writer->out, "\n// ---- Shapes ----\n");
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *shape = &catalog->shapes.items[id];
        if (tn_is_users_shape(shape) || tn_is_named_record(catalog, shape))
            writer->shape_names[id] = name_in_c(writer, "", shape->name);
    }
    for (tn_shape shape = {1}; shape.id < catalog->shapes.count; shape.id++) {
        if (!writer->shape_names[shape.id] || writer->is_declared[shape.id]) continue;
        tn_put(writer->out, "\n");
        tn_put_shape(writer, shape);
    }
}

// A name that is made of two others clashes whenever they do, and that has been reported already.
static void take_compound(tn_c_names *names, const char *name, tn_name_owner owner) {
    if (!names->status) tn_c_take(names, name, owner);
}

static void put_lenses(tn_header_writer *writer, uint32_t *revealers) {
    const tn_catalog *catalog = writer->catalog;
    tn_c_names *names = &writer->names;
    tn_put(writer->out, "\n// ---- What tn_of and tn_about may read ----\n\n");
    for (uint32_t id = 1; id < catalog->concepts.count; id++) {
        const tn_concept_record *role = &catalog->concepts.items[id];
        for (uint32_t i = 0; i < role->reveals.count; i++) {
            uint32_t shape = catalog->indexes.items[role->reveals.first + i];
            if (catalog->shapes.items[shape].kind != TN_ASPECT) continue;
            revealers[shape]++;
            const char *aspect = writer->shape_names[shape];
            take_compound(names, tn_c_join(names, "%s_reveals_%s_", writer->concept_names[id], aspect),
                          (tn_name_owner){"a lens of", tn_catalog_text(catalog, role->name)});
            tn_put_format(writer->out, "TN_DEFINE_OF_(%s, %s)\n", writer->concept_names[id], aspect);
        }
    }
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        if (catalog->shapes.items[id].kind != TN_ASPECT || revealers[id] > 1) continue;
        take_compound(names, tn_c_join(names, "%s_is_unambiguous_", writer->shape_names[id]),
                      (tn_name_owner){"the lens of", tn_catalog_text(catalog, catalog->shapes.items[id].name)});
        tn_put_format(writer->out, "TN_DEFINE_ABOUT_(%s)\n", writer->shape_names[id]);
    }
}

static void put_being(tn_header_writer *writer, const tn_being_record *being) {
    tn_c_names *names = &writer->names;
    const char *token = name_in_c(writer, "being_", being->name);
    tn_name_owner owner = {"the being", tn_catalog_text(writer->catalog, being->name)};
    tn_c_take(names, token, owner);
    tn_put_format(writer->out, "TN_MAYBE_UNUSED_ static const tn_token %s = {0x%016" PRIX64 "U};\n", token,
                  tn_hash_string(owner.name));
    for (uint32_t i = 0; i < being->claims.count; i++) {
        const char *role = writer->concept_names[writer->catalog->indexes.items[being->claims.first + i]];
        const char *claim = tn_c_join(names, "%s_claims_%s_", token, role);
        take_compound(names, claim, owner);
        tn_put_format(writer->out, "%s%s", i ? ", " : "enum { ", claim);
    }
    if (being->claims.count) tn_put(writer->out, " };\n");
}

static void put_contract(tn_header_writer *writer) {
    const tn_catalog *catalog = writer->catalog;
    tn_c_names *names = &writer->names;
    tn_buffer *out = writer->out;
    const char *name = tn_c_join(names, "%scontent_contract", writer->prefix);
    tn_name_owner owner = {"the header's own", name};
    tn_c_take(names, name, owner);
    tn_c_take(names, tn_c_join(names, "%s_types_", name), owner);
    tn_c_take(names, tn_c_join(names, "%s_beings_", name), owner);

    uint32_t type_count = 0;
    tn_put(out, "\n// ---- The contract. Hand it to set-up, which refuses content that no longer matches. ----\n\n");
    tn_put_format(out, "static const tn_type *const %s_types_[] = {\n", name);
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        if (!tn_is_users_shape(&catalog->shapes.items[id])) continue;
        tn_put_format(out, "    &%s_type,\n", writer->shape_names[id]);
        type_count++;
    }
    uint32_t being_count = 0;
    tn_put_format(out, "    NULL};\nstatic const char *const %s_beings_[] = {\n", name);
    for (uint32_t id = 1; id < catalog->beings.count; id++) {
        if (!tn_is_users_being(catalog, id)) continue;
        tn_put(out, "    ");
        tn_put_c_string(out, tn_catalog_text(catalog, catalog->beings.items[id].name));
        tn_put(out, ",\n");
        being_count++;
    }
    tn_put_format(out, "    NULL};\nTN_MAYBE_UNUSED_ static const tn_contract %s = {%s_types_, %u, %s_beings_, %u};\n",
                  name, name, type_count, name, being_count);
}

static void put_all(tn_header_writer *writer, uint32_t *revealers) {
    const tn_catalog *catalog = writer->catalog;
    tn_c_names *names = &writer->names;
    const char *game = tn_catalog_text(catalog, catalog->game.name);
    const char *guard = tn_c_global(names, tn_c_join(names, "%sCONTENT_OF_%s_H", writer->prefix, game));
    tn_c_take(names, guard, (tn_name_owner){"the header's own", guard});
    tn_put(writer->out, "// Generated by Tenet from a game's content. Edit the content, not this file.\n");
    tn_put_format(writer->out, "#ifndef %s\n#define %s\n\n", guard, guard);
    // The core as two files has no such header, and its tenet.h comes first.
    tn_put(writer->out, "#ifndef TENET_CONTRACT_H\n#include <tenet/contract.h>\n#endif\n");

    put_concepts(writer);
    put_shapes(writer);
    put_lenses(writer, revealers);
    tn_put(writer->out, "\n// ---- Beings ----\n\n");
    for (uint32_t id = 1; id < catalog->beings.count; id++) {
        if (tn_is_users_being(catalog, id)) put_being(writer, &catalog->beings.items[id]);
    }
    put_contract(writer);
    tn_put(writer->out, "\n#endif\n");
}

static tn_status check_prefix(const char *prefix, const tn_log *log) {
    if (prefix[strspn(prefix, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")]) {
        return tn_fail(log, TN_BAD_ARGUMENT, "the prefix '%s' may hold only ASCII letters, digits and _", prefix);
    }
    if (!tn_starts_reserved(prefix)) return TN_OK;
    return tn_fail(log, TN_BAD_ARGUMENT, "the prefix '%s' may not start with a digit or _, or be Tenet's own", prefix);
}

tn_status tn_put_header(tn_buffer *out, const tn_knowledge *knowledge, const char *prefix, const tn_log *log) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_header_writer writer = {
        .out = out,
        .catalog = catalog,
        .prefix = prefix ? prefix : "",
        .names = {.log = log, .arena.allocator = out->allocator, .scratch.allocator = out->allocator},
    };
    tn_status status = check_prefix(writer.prefix, log);
    if (status) return status;

    tn_arena *arena = &writer.names.arena;
    writer.shape_names = tn_arena_allocate(arena, catalog->shapes.count * sizeof *writer.shape_names);
    writer.concept_names = tn_arena_allocate(arena, catalog->concepts.count * sizeof *writer.concept_names);
    writer.is_declared = tn_arena_allocate(arena, catalog->shapes.count * sizeof *writer.is_declared);
    uint32_t *revealers = tn_arena_allocate(arena, catalog->shapes.count * sizeof *revealers);
    status = TN_OUT_OF_MEMORY;
    if (writer.shape_names && writer.concept_names && writer.is_declared && revealers) {
        put_all(&writer, revealers);
        status = writer.names.scratch.status ? writer.names.scratch.status : writer.names.status;
    }
    tn_c_names_free(&writer.names);
    return status;
}
