// Annotations for the Lua language server: the script API, from editor/, and then the game's own names and shapes.
#include "documents.h"
#include "spelling.h"

#include "knowledge/entries.h"

#include <string.h>

typedef struct lua_writer {
    tn_buffer *out;
    const tn_catalog *catalog;
} lua_writer;

// A set of tn_shape_kind.
enum {
    ASPECTS = 1 << TN_ASPECT,
    CARRIED = ASPECTS | 1 << TN_COMPONENT,
    RESOURCES = 1 << TN_RESOURCE,
    SIGNALS = 1 << TN_SIGNAL,
    EVENTS = 1 << TN_EVENT,
};

static const char *text_of(const lua_writer *writer, tn_text text) {
    return tn_catalog_text(writer->catalog, text);
}

// An annotation is a comment, and has no escapes that every reader knows. A name that would need one is left out.
static bool can_quote(const char *name) {
    for (; *name; name++) {
        if ((unsigned char)*name < ' ' || *name == '"' || *name == '\\') return false;
    }
    return true;
}

static bool is_among(const lua_writer *writer, const tn_shape_record *shape, unsigned kinds) {
    return tn_is_users_shape(shape) && (kinds >> shape->kind & 1) && can_quote(text_of(writer, shape->name));
}

// ---- Names ----

// An alias for a set of names. It takes any string where the set is empty, or some name was left out.
typedef struct alias {
    const lua_writer *writer;
    bool has_names, has_gaps;
} alias;

static alias open_alias(const lua_writer *writer, const char *name) {
    tn_put_format(writer->out, "\n---@alias tenet.%s\n", name);
    return (alias){.writer = writer};
}

static void add_name(alias *names, tn_text text) {
    const char *name = text_of(names->writer, text);
    if (can_quote(name)) tn_put_format(names->writer->out, "---| \"%s\"\n", name);
    *(can_quote(name) ? &names->has_names : &names->has_gaps) = true;
}

static void close_alias(alias names) {
    if (!names.has_names || names.has_gaps) tn_put(names.writer->out, "---| string\n");
}

static void put_shape_alias(const lua_writer *writer, const char *title, unsigned kinds) {
    alias names = open_alias(writer, title);
    for (uint32_t id = 1; id < writer->catalog->shapes.count; id++) {
        const tn_shape_record *shape = &writer->catalog->shapes.items[id];
        if (is_among(writer, shape, kinds)) add_name(&names, shape->name);
    }
    close_alias(names);
}

static void put_aliases(const lua_writer *writer) {
    const tn_catalog *catalog = writer->catalog;
    alias names = open_alias(writer, "Being");
    for (uint32_t id = 1; id < catalog->beings.count; id++) {
        if (tn_is_users_being(catalog, id)) add_name(&names, catalog->beings.items[id].name);
    }
    close_alias(names);
    names = open_alias(writer, "Concept");
    for (uint32_t id = 1; id < catalog->concepts.count; id++) add_name(&names, catalog->concepts.items[id].name);
    close_alias(names);
    names = open_alias(writer, "Scene");
    for (uint32_t id = 1; id < catalog->scenes.count; id++) add_name(&names, catalog->scenes.items[id].name);
    close_alias(names);
    names = open_alias(writer, "Action");
    for (uint32_t i = 0; i < catalog->actions.count; i++) add_name(&names, catalog->actions.items[i]);
    close_alias(names);
    names = open_alias(writer, "Axis");
    for (uint32_t i = 0; i < catalog->axes.count; i++) add_name(&names, catalog->axes.items[i]);
    close_alias(names);

    put_shape_alias(writer, "Aspect", ASPECTS);
    put_shape_alias(writer, "Component", CARRIED);
    put_shape_alias(writer, "Resource", RESOURCES);
    put_shape_alias(writer, "Signal", SIGNALS);
    put_shape_alias(writer, "Event", EVENTS);
}

// ---- Shapes ----

static void put_class_name(const lua_writer *writer, const char *family, const tn_shape_record *shape) {
    tn_put_format(writer->out, "%s.", family);
    tn_put_ascii_name(writer->out, text_of(writer, shape->name));
}

static void put_words(const lua_writer *writer, const tn_field_record *field) {
    for (uint32_t i = 0; i < field->words.count; i++) {
        const char *word = tn_word_in(writer->catalog, field, (int32_t)i);
        tn_put(writer->out, i ? "|" : "(");
        tn_put_format(writer->out, can_quote(word) ? "\"%s\"" : "string%.0s", word);
    }
    tn_put(writer->out, field->word_values ? "|integer)" : ")");
}

static void put_type(const lua_writer *writer, const tn_field_record *field) {
    if (tn_field_has(field, TN_HAS_WORDS)) {
        put_words(writer, field);
    } else if (tn_field_has(field, TN_HAS_FIELDS)) {
        put_class_name(writer, "game", &writer->catalog->shapes.items[field->record.id]);
    } else if (tn_field_has(field, TN_HAS_KEYS)) {
        tn_entry_fields entry = tn_entry_fields_of(writer->catalog, field);
        tn_put(writer->out, "table<");
        put_type(writer, entry.key);
        tn_put(writer->out, ", ");
        put_type(writer, entry.value);
        tn_put(writer->out, ">");
    } else if (tn_field_has(field, TN_HAS_ITEMS)) {
        put_type(writer, &writer->catalog->fields.items[field->item]);
        tn_put(writer->out, "[]");
    } else {
        tn_put(writer->out, tn_type_of(field)->lua_type);
    }
}

static void put_field_name(const lua_writer *writer, const char *name) {
    // The language server would take these four for a field's visibility.
    bool is_plain = !tn_starts_reserved(name) &&
                    !tn_is_listed_word(" private protected public package ", name, strlen(name)) &&
                    !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
    tn_put_format(writer->out, is_plain ? "---@field %s " : "---@field [\"%s\"] ", name);
}

// In the family "values", which is what a script sends, every field may be left out.
static void put_class(const lua_writer *writer, const char *family, const tn_shape_record *shape) {
    bool all_optional = shape->kind == TN_ITEM || strcmp(family, "values") == 0;
    tn_put(writer->out, "\n---@class ");
    put_class_name(writer, family, shape);
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        const tn_field_record *field = &writer->catalog->fields.items[shape->fields.first + i];
        if (!can_quote(text_of(writer, field->name))) continue;
        tn_put(writer->out, "\n");
        put_field_name(writer, text_of(writer, field->name));
        put_type(writer, field);
        if (all_optional || (field->flags & TN_FIELD_OPTIONAL)) tn_put(writer->out, "?");
        if (field->doc.id) tn_put(writer->out, " # ");
        tn_put_comment_text(writer->out, text_of(writer, field->doc));
    }
    tn_put(writer->out, "\n");
}

// A script sees a map as a table, and never sees its entries.
static bool is_entry(const tn_catalog *catalog, uint32_t shape) {
    tn_range own = catalog->shapes.items[shape].fields;
    if (own.count != 2 || strcmp(tn_catalog_text(catalog, catalog->fields.items[own.first].name), "key") != 0)
        return false;
    for (uint32_t i = 0; i < catalog->fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[i];
        if (field->type == TN_MAP && tn_entry_fields_of(catalog, field).shape.id == shape) return true;
    }
    return false;
}

static void put_classes(const lua_writer *writer) {
    const tn_catalog *catalog = writer->catalog;
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *shape = &catalog->shapes.items[id];
        if (shape->kind == TN_ITEM ? !is_entry(catalog, id) : tn_is_users_shape(shape))
            put_class(writer, "game", shape);
        if (is_among(writer, shape, SIGNALS | EVENTS)) put_class(writer, "values", shape);
    }
    tn_put(writer->out, "\n---@class tenet.Components\n");
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *shape = &catalog->shapes.items[id];
        if (!is_among(writer, shape, CARRIED)) continue;
        put_field_name(writer, text_of(writer, shape->name));
        put_class_name(writer, "game", shape);
        tn_put(writer->out, "\n");
    }
}

// ---- Functions whose types follow from the name of a shape ----

typedef struct typed_function {
    unsigned kinds;
    const char *before, *after, *family, *end; // an overload: before "Shape" after family.Shape end
    const char *doc, *declaration;
} typed_function;

static const typed_function typed_functions[] = {
    {RESOURCES, "name: ", "): ", "game", "", "The world's one value of a resource.\n---@param name tenet.Resource",
     "resource(name)"},
    {CARRIED, "self: tenet.Entity, component: ", "): ", "game", "",
     "A component as it stood at the start of the step.\n---@param component tenet.Component",
     "Entity:previous(component)"},
    {ASPECTS, "being: tenet.Being, concept: tenet.Concept, aspect: ", "): ", "game", "",
     "What a concept reveals of a being. It is read-only.\n---@param being tenet.Being\n"
     "---@param concept tenet.Concept\n---@param aspect tenet.Aspect",
     "of(being, concept, aspect)"},
    {ASPECTS, "being: tenet.Being, aspect: ", "): ", "game", "",
     "A being's aspect, where at most one concept reveals it.\n---@param being tenet.Being\n"
     "---@param aspect tenet.Aspect",
     "about(being, aspect)"},
    {SIGNALS, "signal: ", ", values?: ", "values", ")",
     "States a fact for this step.\n---@param signal tenet.Signal\n---@param values? table", "publish(signal, values)"},
    {EVENTS, "event: ", ", values?: ", "values", ")",
     "Calls the event's listeners now.\n---@param event tenet.Event\n---@param values? table", "emit(event, values)"},
    {EVENTS, "event: ", ", values?: ", "values", ")",
     "Queues the event for the end of the step.\n---@param event tenet.Event\n---@param values? table",
     "post(event, values)"},
    {SIGNALS, "signal: ", "): fun(): ", "game", "",
     "In a system: visits this step's signals of one kind.\n---@param signal tenet.Signal", "signals(signal)"},
    {SIGNALS | EVENTS, "message: ", "): ", "game", "",
     "In a sequence: sleeps until the event or the signal.\n---@param message tenet.Event|tenet.Signal",
     "wait_for(message)"},
};

static void put_function(const lua_writer *writer, const typed_function *function) {
    tn_put_format(writer->out, "\n---%s\n", function->doc);
    for (uint32_t id = 1; id < writer->catalog->shapes.count; id++) {
        const tn_shape_record *shape = &writer->catalog->shapes.items[id];
        if (!is_among(writer, shape, function->kinds)) continue;
        tn_put_format(writer->out, "---@overload fun(%s\"%s\"%s", function->before, text_of(writer, shape->name),
                      function->after);
        put_class_name(writer, function->family, shape);
        tn_put_format(writer->out, "%s\n", function->end);
    }
    tn_put_format(writer->out, "function %s end\n", function->declaration);
}

void tn_put_annotations(tn_buffer *out, const tn_knowledge *knowledge) {
    lua_writer writer = {out, &knowledge->catalog};
    tn_put(out, tn_editor_text("api.lua"));
    if (tn_has_package(knowledge, "stage")) tn_put(out, tn_editor_text("stage.lua"));
    for (size_t i = 0; i < TN_COUNT_OF(typed_functions); i++) put_function(&writer, &typed_functions[i]);
    put_aliases(&writer);
    put_classes(&writer);
}
