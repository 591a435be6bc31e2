// A tile layer written in a scene: rows of characters, and a legend that says what each stands for.
#include "bake/read/source.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/number.h"
#include "base/suggest.h"
#include "tiling.h"

enum { DEFAULT_CELL = 16, MOST_FRAME = 65535 };
static const uint32_t wall_grey = 0x6B7280FF, floor_grey = 0x2B303BFF;

typedef char keyword[8];

typedef struct extent {
    uint32_t columns, rows;
} extent;

typedef struct reading {
    tn_document *document;
    tn_tiling *tiling;
    tn_layer_plan *layer;
    tn_map ids; // 1 + a tile's id, by the bytes of its character
} reading;

// Sorts a map's values into `given`, by their keys' places in `known`.
static void read_keys(tn_document *document, const tn_node *map, const keyword *known, size_t count,
                      const tn_node **given) {
    for (uint32_t i = 0; i < tn_node_count(map); i++) {
        tn_suggestion suggestion = {.typed = tn_node_text(tn_node_key(map, i))};
        size_t at = 0;
        for (; at < count && strcmp(known[at], suggestion.typed) != 0; at++) tn_consider(&suggestion, known[at]);
        if (at < count) {
            given[at] = tn_node_value(map, i);
        } else {
            tn_error_at(document, tn_node_key(map, i), TN_UNKNOWN_KEY, "'%s' is not a key in $tiles%s",
                        suggestion.typed, tn_suggestion_text(&suggestion));
        }
    }
}

static bool read_flag(tn_document *document, const tn_node *node) {
    bool flag = false;
    if (node && !tn_piece_as_flag(tn_piece_of(tn_node_text(node)), &flag))
        tn_error_at(document, node, TN_WRONG_TYPE, "this takes true or false");
    return flag;
}

// One number stands for both.
static void read_pair(tn_document *document, const tn_node *node, float *x, float *y) {
    if (!node) return;
    bool is_pair = node->kind == TN_NODE_LIST && tn_node_count(node) == 2;
    const char *first = tn_node_text(is_pair ? tn_node_item(node, 0) : node);
    const char *second = tn_node_text(is_pair ? tn_node_item(node, 1) : node);
    if (tn_parse_float(first, strlen(first), x) != TN_PARSED ||
        tn_parse_float(second, strlen(second), y) != TN_PARSED) {
        tn_error_at(document, node, TN_WRONG_TYPE, "this takes a number, or two as in [16, 24]");
    }
}

// Takes one character from the front of a text, and gives its bytes as a number.
static uint64_t take_character(tn_piece *text) {
    uint64_t bytes = (unsigned char)*text->start++;
    while (text->start < text->end && ((unsigned char)*text->start & 0xC0) == 0x80)
        bytes = bytes << 8 | (unsigned char)*text->start++;
    return bytes;
}

// Returns the tile's id. Each has a tileset of its own, so that its frame can be any in its sheet.
static uint32_t read_tile(reading *reader, uint32_t character, const tn_node *body) {
    static const keyword keys[] = {"solid", "class", "color", "sheet", "frame"};
    enum { SOLID, CLASS, COLOR, SHEET, FRAME };
    const tn_node *given[TN_COUNT_OF(keys)] = {0};
    tn_document *document = reader->document;
    tn_tile_plan *tile = tn_document_allocate(document, sizeof *tile);
    tn_tileset_plan *set = tn_document_allocate(document, sizeof *set);
    if (!tile || !set) return 0;
    read_keys(document, body, keys, TN_COUNT_OF(keys), given);
    int64_t frame = 0;
    const char *typed = given[FRAME] ? tn_node_text(given[FRAME]) : "0";
    if (tn_parse_integer(typed, strlen(typed), &frame) != TN_PARSED || frame < 0 || frame > MOST_FRAME ||
        reader->tiling->last_id + frame >= TN_TILE_ID) {
        tn_error_at(document, given[FRAME] ? given[FRAME] : body, TN_OUT_OF_RANGE,
                    "frame takes a whole number from 0 to %d", MOST_FRAME);
        return 0;
    }
    const tn_layer_record *layer = &reader->layer->record;
    set->record = (tn_tileset_record){.first_id = reader->tiling->last_id + 1,
                                      .tile_width = (int32_t)layer->cell_width,
                                      .tile_height = (int32_t)layer->cell_height};
    if (given[SHEET] && given[SHEET]->kind != TN_NODE_SCALAR)
        tn_error_at(document, given[SHEET], TN_WRONG_TYPE, "sheet takes the path of an image");
    if (given[SHEET]) set->image.path = *given[SHEET];
    tile->record.id = reader->tiling->last_id = set->record.first_id + (uint32_t)frame;
    tile->layer = reader->layer;
    tile->record.character = character;
    reader->layer->record.id += (uint32_t)tn_hash_mix(1, character);
    tile->record.solid = read_flag(document, given[SOLID]);
    tile->class_name = given[CLASS] ? tn_node_text(given[CLASS]) : NULL;
    if (!given[SHEET]) tile->record.tint = tile->record.solid || layer->flags & TN_LAYER_SOLID ? wall_grey : floor_grey;
    if (given[COLOR] && !tn_parse_colour(tn_node_text(given[COLOR]), &tile->record.tint)) {
        tn_error_at(document, given[COLOR], TN_WRONG_TYPE, "color takes \"#RRGGBB\" or \"#RRGGBBAA\", in quotes");
    }
    set->next = reader->tiling->tilesets;
    tile->next = reader->tiling->tiles;
    reader->tiling->tilesets = set;
    reader->tiling->tiles = tile;
    return tile->record.id;
}

static void read_legend(reading *reader, const tn_node *legend) {
    for (uint32_t i = 0; i < tn_node_count(legend); i++) {
        const tn_node *key = tn_node_key(legend, i);
        const tn_node *body = key + 1;
        tn_piece text = tn_piece_of(tn_node_text(key));
        uint64_t character = text.start < text.end ? take_character(&text) : 0;
        if (!character || text.start < text.end)
            tn_error_at(reader->document, key, TN_BAD_NAME, "a key in a legend is one character");
        bool is_empty = tn_node_is(body, "none");
        bool is_tile = body->kind == TN_NODE_MAP || (body->kind == TN_NODE_LIST && !tn_node_count(body));
        if (!is_empty && !is_tile)
            tn_error_at(reader->document, body, TN_WRONG_TYPE, "a tile is a map, such as {solid: true}, or none");
        uint32_t id = is_tile ? read_tile(reader, (uint32_t)character, body) : 0;
        if (!tn_map_put(reader->document->allocator, &reader->ids, character, id + 1))
            tn_document_exhausted(reader->document);
    }
}

// Goes through a text's lines, starting at `size->rows`. With no block it only measures them.
static void read_lines(reading *reader, const tn_node *node, extent *size, tn_block_plan *block) {
    if (node->kind != TN_NODE_SCALAR && block)
        tn_error_at(reader->document, node, TN_WRONG_TYPE, "a row is text; put it in quotes");
    tn_piece rest = tn_piece_of(tn_node_text(node));
    do {
        tn_piece line = {rest.start, tn_piece_find(rest, '\n')};
        rest.start = line.end + (line.end < rest.end);
        for (uint32_t column = 0; line.start < line.end; column++) {
            const char *start = line.start;
            uint64_t character = take_character(&line);
            uint32_t known = tn_map_get(&reader->ids, character);
            if (column >= size->columns) size->columns = column + 1;
            if (block && known) block->cells[size->rows * block->columns + column] = known - 1;
            if (!block || known || character == ' ') continue;
            tn_error_at(reader->document, node, TN_UNKNOWN_NAME,
                        "'%.*s', in row %u and column %u, is not in the legend", (int)(line.start - start), start,
                        size->rows, column);
            if (!tn_map_put(reader->document->allocator, &reader->ids, character, 1)) return;
        }
        size->rows++;
    } while (rest.start < rest.end);
}

static extent read_rows(reading *reader, const tn_node *rows, tn_block_plan *block) {
    extent size = {0};
    if (rows->kind != TN_NODE_LIST) read_lines(reader, rows, &size, block);
    for (uint32_t i = 0; rows->kind == TN_NODE_LIST && i < tn_node_count(rows); i++)
        read_lines(reader, tn_node_item(rows, i), &size, block);
    return size;
}

tn_layer_plan *tn_read_legend_layer(tn_document *document, const tn_node *name, const tn_node *body,
                                    tn_tiling *tiling) {
    static const keyword keys[] = {"rows", "legend", "cell", "at", "solid", "above", "hidden"};
    enum { ROWS, LEGEND, CELL, AT, SOLID, ABOVE, HIDDEN };
    const tn_node *given[TN_COUNT_OF(keys)] = {0};
    uint32_t errors = document->error_count;
    if (body->kind == TN_NODE_MAP) read_keys(document, body, keys, TN_COUNT_OF(keys), given);
    if (!given[ROWS] || !given[LEGEND] || given[LEGEND]->kind != TN_NODE_MAP) {
        if (document->error_count == errors)
            tn_error_at(document, name, TN_MISSING_KEY, "the tile layer '%s' needs `rows`, and a map as its `legend`",
                        tn_node_text(name));
        return NULL;
    }
    reading reader = {
        .document = document, .tiling = tiling, .layer = tn_document_allocate(document, sizeof(tn_layer_plan))};
    if (!reader.layer) return NULL;
    reader.layer->name = *name;
    tn_layer_record *record = &reader.layer->record;
    *record = (tn_layer_record){
        .cell_width = DEFAULT_CELL, .cell_height = DEFAULT_CELL, .tint = TN_OPAQUE_WHITE, .flags = TN_LAYER_LEGEND};
    read_pair(document, given[CELL], &record->cell_width, &record->cell_height);
    read_pair(document, given[AT], &record->x, &record->y);
    if (record->cell_width <= 0 || record->cell_height <= 0 || record->cell_width > UINT16_MAX ||
        record->cell_height > UINT16_MAX) {
        tn_error_at(document, given[CELL], TN_OUT_OF_RANGE, "a cell's sides must be above 0, and at most %d",
                    UINT16_MAX);
        return NULL;
    }
    if (read_flag(document, given[SOLID])) record->flags |= TN_LAYER_SOLID;
    if (read_flag(document, given[ABOVE])) record->flags |= TN_LAYER_ABOVE;
    if (read_flag(document, given[HIDDEN])) record->flags |= TN_LAYER_HIDDEN;
    read_legend(&reader, given[LEGEND]);
    extent size = read_rows(&reader, given[ROWS], NULL);
    reader.layer->blocks = tn_new_block(document, given[ROWS], size.columns, size.rows, &(uint64_t){0});
    if (reader.layer->blocks) read_rows(&reader, given[ROWS], reader.layer->blocks);
    tn_map_free(document->allocator, &reader.ids);
    return document->error_count == errors ? reader.layer : NULL;
}
