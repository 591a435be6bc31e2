// Tiled properties whose meaning hangs on the type of the field that they set.
#include "bake/common/names.h"
#include "bake/read/source.h"
#include "bake/tiles/data.h"
#include "base/number.h"
#include "pending.h"

static const tn_property_plan *property_of(const tn_baking *bake, const tn_node *node) {
    const tn_document *document = &bake->document;
    uint32_t known = node->flags & TN_NODE_FROM_MAP ? tn_map_get(&document->properties_by_place, node->place) : 0;
    return known ? document->properties.items[known - 1] : NULL;
}

static bool is_typed(const tn_baking *bake, const tn_node *node) {
    return tn_format_has(tn_format_of(bake, node), TN_FORMAT_MAP_CLASSES);
}

bool tn_is_unset_property(const tn_baking *bake, const tn_field_plan *field, const tn_node *node) {
    const tn_property_plan *plan = property_of(bake, node);
    if (!plan || node->kind != TN_NODE_SCALAR) return false;
    if (plan->is_unset && is_typed(bake, node)) return true;
    return !*plan->written && field->record.type != TN_TEXT && field->record.type != TN_CHARS &&
           !tn_field_has(&field->record, TN_HAS_ITEMS);
}

static const tn_node *respelt(tn_baking *bake, const tn_node *node, const char *text) {
    tn_node like = *node;
    like.flags &= (uint8_t)~TN_NODE_FROM_MAP;
    return tn_scalar_like(bake, &like, text, strlen(text));
}

static bool has_word(const tn_baking *bake, const tn_field_record *field, const char *text) {
    for (uint32_t i = 0; i < field->words.count; i++) {
        if (strcmp(tn_word_in(&bake->catalog, field, (int32_t)i), text) == 0) return true;
    }
    return false;
}

static const tn_node *fit_enum(tn_baking *bake, const tn_field_plan *field, const tn_node *node,
                               const tn_property_plan *plan) {
    const tn_field_record *wanted = &(field->item ? field->item : field)->record;
    bool takes_words = tn_field_has(wanted, TN_HAS_WORDS);
    bool took_number = wanted->type == TN_TEXT || (takes_words && has_word(bake, wanted, plan->written));
    if (tn_field_has(wanted, TN_HAS_BOUNDS) || wanted->type == TN_FLAG || (took_number && !is_typed(bake, node)))
        return node;
    if (plan->text) return respelt(bake, node, plan->text);
    if (!takes_words || wanted->word_values || field->item || plan->number < 0 || plan->number >= wanted->words.count)
        return node;
    const char *word = tn_word_in(&bake->catalog, wanted, (int32_t)plan->number);
    tn_warn(bake, node, TN_AMBIGUOUS_VALUE,
            "no .tiled-project in the package names this enum's values, so %s is taken for '%s', by the order in %s.%s",
            plan->written, word, field->shape->name->text, field->name->text);
    return respelt(bake, node, word);
}

static const tn_node *fit_file(tn_baking *bake, const tn_field_plan *field, const tn_node *node,
                               const tn_property_plan *plan, uint32_t package) {
    if (field->record.type != TN_ASSET) return is_typed(bake, node) ? respelt(bake, node, plan->text) : node;
    if (plan->file) (void)tn_use_asset(bake, &plan->asset, package, plan->file);
    return plan->asset.kind == TN_NODE_SCALAR ? &plan->asset : node;
}

static int axis_named(const tn_node *name) {
    static const char axes[][3][8] = {{"x", "r", "red"}, {"y", "g", "green"}, {"z", "b", "blue"}, {"w", "a", "alpha"}};
    for (size_t i = 0; i < TN_COUNT_OF(axes) * 3; i++) {
        if (tn_piece_is(tn_piece_in(name->spelling), axes[i / 3][i % 3])) return (int)(i / 3);
    }
    return TN_COUNT_OF(axes);
}

// An axis that the class leaves out stays as the being has it.
static const tn_node *fit_axes(tn_baking *bake, const tn_field_plan *field, const tn_node *members) {
    uint32_t count = tn_axis_count(&field->record);
    tn_children *axes = tn_scratch(bake, sizeof *axes + count * sizeof(tn_node));
    tn_node *list = tn_scratch(bake, sizeof *list);
    if (!axes || !list) return NULL;
    uint32_t latest = field->id < bake->merger.latest.count ? bake->merger.latest.items[field->id] : 0;
    bool is_set = latest && bake->changes.items[latest].verb == TN_SET;
    tn_value present = is_set ? bake->changes.items[latest].pending.value : field->default_value.value;
    for (; axes->count < count; axes->count++) {
        const tn_node *axis = respelt(bake, members, tn_format_number(present.axes[axes->count]).text);
        if (!axis) return NULL;
        axes->nodes[axes->count] = *axis;
    }
    for (uint32_t i = 0; i < tn_node_count(members); i++) {
        const tn_node *name = tn_node_key(members, i);
        if (axis_named(name) >= (int)count) {
            tn_refuse(bake, name, TN_UNKNOWN_FIELD, "%s is no axis of %s.%s, which has %.*s", tn_node_phrase(name).text,
                      field->shape->name->text, field->name->text, (int)count * 3 - 2, "x, y, z, w");
            return NULL;
        }
        axes->nodes[axis_named(name)] = name[1];
    }
    *list = (tn_node){.children = axes, .place = members->place, .width = members->width, .kind = TN_NODE_LIST};
    return list;
}

const tn_node *tn_fit_property(tn_baking *bake, const tn_field_plan *field, const tn_node *node, uint32_t package) {
    const tn_property_plan *plan = property_of(bake, node);
    if (!plan) return node;
    if (plan->is_enum) return fit_enum(bake, field, node, plan);
    if (plan->kind == TN_FILE_PROPERTY) return fit_file(bake, field, node, plan, package);
    return node->kind == TN_NODE_MAP && tn_field_has(&field->record, TN_HAS_AXES) ? fit_axes(bake, field, node) : node;
}
