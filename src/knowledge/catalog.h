// The catalog's records: what the bake fills in, what a pack stores, and what Knowledge is made of.
//
// Records hold no pointer and no padding, so they can be written out as they are. They refer to each other by index.
// In a table that handles point into (shapes, concepts, beings, scenes, assets, slices), record 0 is blank and stands
// for none. Named records are in order of name, byte by byte, so that the order of files changes no id.
//
// Add a member at the end of its record, and a table at the end of the list. In an earlier pack the member then reads
// as zero and the table as empty, unless fill_later_members in pack/load.c says otherwise.
#ifndef TN_KNOWLEDGE_CATALOG_H
#define TN_KNOWLEDGE_CATALOG_H

#include "content_format.h"

#include "base/interner.h"
#include "base/map.h"

#include <tenet/files.h>
#include <tenet/sprites.h>
#include <tenet/type.h>

enum {
    TN_MOST_SHAPES = 16384,
    TN_MOST_BEINGS = 1000000,
    TN_MOST_WORLDS = 32,
    TN_MOST_SHAPE_SIZE = 1024 * 1024,
    TN_MOST_CHILD_DEPTH = 256,
};

typedef struct tn_range {
    uint32_t first, count;
} tn_range;

// ---- Shapes ----

enum {
    TN_FIELD_REQUIRED = 1, // a being must set it
    TN_FIELD_INFERRED = 2,
    TN_FIELD_HAS_MIN = 4,
    TN_FIELD_HAS_MAX = 8,
    TN_FIELD_OPTIONAL = 16,       // a ref, an asset or a gate that may be none
    TN_FIELD_GATE = 32,           // a TN_TEXT that holds a state's condition; empty for none
    TN_FIELD_GONE_REVOKES = 64,   // a link that takes its component with it when its target dies
    TN_FIELD_GONE_DESTROYS = 128, // or its entity
    TN_FIELD_WAS_SIGNED = 1024,   // an unsigned member described as TN_INTEGER, which saves of format 1 hold as signed
    TN_FIELD_SIGNED_ENUM = 2048,  // its C type is signed; with neither of these, it is if a word's value is negative
    TN_FIELD_UNSIGNED_ENUM = 4096,
};

typedef union tn_bound {
    int64_t integer; // for an integer field
    double number;   // for any other
} tn_bound;

typedef struct tn_field_record {
    tn_bound min, max;
    tn_text name, doc;
    tn_range was;          // earlier names, as texts in `indexes`
    uint32_t type;         // a tn_field_type
    uint32_t offset, size; // an integer's size tells its width, and a vector's its axes
    uint32_t flags;
    tn_range words;        // TN_WORD: texts in `indexes`
    tn_concept role;       // TN_REF; none takes any being
    uint32_t item;         // of a list or a map: the field, at offset 0 and named as this one, for an item
    uint32_t capacity;     // of a list with a capacity, or a fixed array's length
    tn_shape record;       // TN_RECORD: a shape of the kind TN_ITEM
    tn_text default_field; // the field of the same shape whose value is this one's default
    uint32_t word_values;  // of an enum: where in `indexes` each word's value lies, low half first; otherwise 0
} tn_field_record;

enum {
    TN_SHAPE_SPARSE = 1,
    TN_SHAPE_INFERRED = 2,
    // A generated component, in which an agent keeps an aspect's value while a state's grant lies over it. "Pace@2" is
    // for a state with one ancestor that grants Pace too. It shares its aspect's fields. These follow all other shapes.
    TN_SHAPE_HELD = 4,
    TN_SHAPE_PROFILE = 64, // a resource that is the player's, and no part of a save
    TN_SHAPE_WATCHED = 8,
    // Of a program's struct, at any depth.
    TN_SHAPE_HAS_HANDLES = 256, // it has members that are marked as not state
    TN_SHAPE_HAS_GAPS = 512,    // it has members that are neither described nor so marked
};

// Fields are laid out as a C compiler lays out a struct of them in order, unless a program described its own struct.
typedef struct tn_shape_record {
    tn_text name, doc; // a record with no name of its own is "Shape.field", after the field that holds it
    tn_range was;
    uint32_t kind; // a tn_shape_kind
    uint32_t flags;
    uint32_t size, alignment; // at least 1 each, as for a C struct
    tn_range fields;
    uint32_t defaults; // offset in `data` of a value with each field at its default, or else zero
    uint32_t package;
    uint32_t rank;        // its place in order of declaration, which is the order in which slots run
    tn_range undescribed; // of a program's struct: the words of each tn_undescribed, in `indexes`
} tn_shape_record;

typedef struct tn_concept_record {
    tn_text name;
    tn_range reveals; // shapes in `indexes`, ascending
    uint32_t package;
} tn_concept_record;

// ---- Beings and scenes ----

typedef struct tn_part {
    tn_shape shape;
    uint32_t offset; // from the start of the row, and a multiple of the shape's alignment
} tn_part;

// A set of shapes, and where each lies in a row. Rows with the same shapes share one layout. Layout 0 is empty.
typedef struct tn_layout_record {
    tn_range parts; // by ascending shape
    uint32_t size;
    uint32_t alignment;
} tn_layout_record;

// All that an entity starts with, ready to copy: its aspects, and the components that its concepts reveal.
typedef struct tn_row {
    uint32_t layout;
    uint32_t offset; // in `data`, and a multiple of the layout's alignment
} tn_row;

// In a row, an entity field cannot hold a handle yet. It holds 0 for none, or a link, which materializing replaces.
typedef enum tn_link_scope {
    TN_LINK_CHILD = 1, // one of the `children` of the row's being
    TN_LINK_SIBLING,   // a placement in the same scene, or among the same `children`
    TN_LINK_OWNER,     // the entity whose `children` these are; the index is 0
} tn_link_scope;

static inline tn_entity tn_link(tn_link_scope scope, uint32_t index_in_group) {
    return (tn_entity){(uint64_t)scope << 32 | index_in_group};
}

typedef struct tn_being_record {
    tn_text name;
    tn_row row;
    tn_range was;
    tn_range claims;   // concepts in `indexes`, ascending
    tn_range children; // placements
    tn_range written;  // of a State: the fields that it or its prototypes wrote, in `indexes`, ascending
    uint32_t package;
} tn_being_record;

typedef struct tn_placement_record {
    tn_text name;
    tn_being being;  // none for a bare marker
    tn_row row;      // the being's, with the overrides applied
    uint32_t parent; // 1 + the index of a placement in the same group, or 0
} tn_placement_record;

typedef struct tn_scene_record {
    tn_text name;
    tn_range placements; // in the order written
    tn_range layers;     // back to front
    tn_range tilesets;   // by ascending first id
    tn_range tiles;      // by ascending id
    uint32_t package;
    uint32_t is_remembered;
    tn_range polygons;    // of its objects that are walls
    uint32_t shape_reach; // 0 if no tile has polygons; else 1 + the pixels by which they may overhang a cell of the map
    tn_range holders;     // by kind, then by name
    tn_range stack;       // of `stacked`, back to front; empty unless it is a Tiled map in format 2
    uint32_t sprites_height; // the place in that stack of the entities that are in no object layer
    uint32_t background;     // 0xRRGGBBAA
    uint32_t render_order;   // TN_RENDER_ bits
    uint32_t tile_reach;     // no tile of a known size is drawn further than this from its cell
    float parallax_origin[2];
} tn_scene_record;

// ---- Fields whose defaults name other fields ----

// What content does to a field. TN_FORGET gives it its default back, and TN_MERGE changes some parts of a record or a
// map. Packs hold the numbers.
typedef enum tn_verb { TN_SET, TN_ADD, TN_SCALE, TN_APPEND, TN_REMOVE, TN_FORGET, TN_MERGE } tn_verb;

// Names the row of a being or of a placement, by what a live entity remembers.
typedef struct tn_row_id {
    tn_being being;
    uint32_t group;    // the first placement of the scene, or of the children
    tn_text placement; // none for the being's own row
} tn_row_id;

// What content did to such a field in one row, which the row's final values cannot tell: it set the field, or changed
// it with operators, which lie together in the order in which they apply. A placement has only those of the fields that
// it overrides, and TN_FORGET when it gave one its default back.
typedef struct tn_adjustment_record {
    tn_bound operand; // of TN_SET, the final value
    tn_row_id row;
    uint32_t field;
    uint32_t verb; // a tn_verb
    uint32_t unused;
} tn_adjustment_record;

typedef struct tn_follower {
    uint32_t field, named;
} tn_follower;

// ---- States, compiled from their beings ----

#define TN_NO_STATE UINT32_MAX

enum {
    TN_MOST_STATE_DEPTH = 256,
    TN_MOST_SOURCES = 256,     // that a state and its ancestors read
    TN_MOST_TIMED_PARENTS = 8, // ancestors of one state that have a min_time
    TN_MOST_GATE_TESTS = 256,
};

// In order of being. States refer to each other by index.
//
// What a state's links read are its sources: sensors, and first the state itself if it has a min_time, which stands for
// the time in it. Their values lie in numbered slots after those of its ancestors, so a link finds the same slots from
// every state below its own.
typedef struct tn_state_record {
    tn_being being;
    uint32_t parent; // or TN_NO_STATE
    uint32_t entry;  // where an agent that is sent here comes to rest: itself, unless it has a default
    uint32_t depth;  // how many ancestors it has
    int32_t tier;
    float priority, min_time;
    tn_range links;
    uint32_t first_slot;
    tn_range sources; // beings in `indexes`, which no ancestor has
} tn_state_record;

typedef struct tn_link_record {
    uint32_t target;
    tn_text gate;     // as written
    tn_range tests;   // that gate, compiled
    tn_range weights; // the target's
} tn_link_record;

enum { TN_IF_LESS = 1, TN_IF_EQUAL = 2, TN_IF_GREATER = 4 };

// One comparison in a gate. It leads on to a later one by its index in the gate, or to the gate's count of tests for
// success, or to one more than that for failure.
typedef struct tn_test_record {
    uint32_t slot;
    uint32_t comparison; // the TN_IF_ bits of the outcomes that make it true
    float threshold;
    float until; // the threshold while the agent is in the link's target
    uint32_t if_true, if_false;
} tn_test_record;

typedef struct tn_weight_record {
    uint32_t slot;
    float weight;
} tn_weight_record;

// ---- Tiles ----

enum {
    TN_LAYER_HIDDEN = 1,
    TN_LAYER_SOLID = 2,
    TN_LAYER_ABOVE = 4,
    TN_LAYER_LEGEND = 8, // it was written as rows and a legend, and is no layer of a Tiled map
    TN_LAYER_INFINITE = 16,
    TN_LAYER_PASSABLE = 32,
    TN_LAYER_STACKED = 64, // its scene's stack says when it is drawn
};

// Cells lie in chunks of one size, on a grid that starts at the layer's first column and row. A finite layer is one
// chunk. An infinite one has only the chunks that hold a tile.
typedef struct tn_layer_record {
    tn_text name;
    int32_t first_column, first_row;
    uint32_t columns, rows;
    uint32_t chunk_columns, chunk_rows;
    tn_range chunks; // by row, then by column
    float cell_width, cell_height, x, y;
    uint32_t tint, flags;
    uint32_t id; // outlasts a change of name: a hash of its id in Tiled, or of its legend's characters; 0 for none
    tn_range properties;
} tn_layer_record;

typedef struct tn_chunk_record {
    uint32_t column, row; // on the grid of chunks
    uint32_t first_cell;
} tn_chunk_record;

typedef struct tn_tileset_record {
    uint32_t first_id;
    tn_asset image; // none when each tile has its own
    int32_t tile_width, tile_height, columns, margin, spacing, offset_x, offset_y;
    uint32_t clear_colour; // as in tn_tile
    uint32_t name_hash;    // of its name in Tiled, or 0. As a text it would change the content's hash.
    uint32_t tile_count;   // 0 when the map does not say
    uint32_t takes_cell_size, keeps_proportions;
} tn_tileset_record;

// Only a tile that has something to say for itself has a record.
typedef struct tn_tile_record {
    uint32_t id;
    tn_text class_name;
    tn_asset image; // its own
    int32_t width, height;
    uint32_t tint;
    uint32_t solid;
    uint32_t legend;    // 1 + the scene's layer whose legend has it, or 0
    uint32_t character; // its UTF-8 bytes in that legend, the last lowest, or 0
    uint32_t passable;
    tn_range polygons, properties;
    uint32_t is_part;
    int32_t part_x, part_y;
    tn_range frames; // of its animation, in `tile_frames`
} tn_tile_record;

typedef struct tn_tile_frame_record {
    uint32_t tile;
    uint32_t end; // in milliseconds from the start of the animation; TN_HELD_FOR_EVER can only be the last frame's
} tn_tile_frame_record;

#define TN_HELD_FOR_EVER UINT32_MAX

enum { TN_MOST_TILE_REACH = 16384 }; // twice the longest side of a picture
enum { TN_RENDER_LEFTWARD = 1, TN_RENDER_UPWARD = 2 };

typedef enum tn_stacked_kind { TN_STACKED_TILES, TN_STACKED_OBJECTS, TN_STACKED_IMAGE } tn_stacked_kind;

enum {
    TN_STACKED_ABOVE = 1,   // it has the property `above`, and so lies over all that lack it
    TN_STACKED_SPRITES = 2, // it has the property `sprites`
    TN_STACKED_REPEATS_X = 4,
    TN_STACKED_REPEATS_Y = 8,
};

// How one layer of a Tiled map is drawn, with all that its groups hand down to it.
typedef struct tn_stacked_record {
    uint32_t kind;   // a tn_stacked_kind
    uint32_t number; // of tiles, the index of the scene's layer; of objects, their MapObject.layer
    uint32_t flags;
    uint32_t blend; // a tn_blend
    uint32_t tint;  // of objects or an image, as a tile layer's
    float parallax[2];
    float x, y; // of an image
    tn_asset image;
    uint32_t clear_colour;
} tn_stacked_record;

// ---- What else a Tiled map holds. Its texts are offsets in `map_texts`, since `texts` is in the content's hash. ----

// A class in a .tiled-project that has this member only shows what content says, so its defaults override nothing.
#define TN_MIRROR_MEMBER "$from_content"

typedef enum tn_solidity { TN_UNSAID, TN_SOLID, TN_PASSABLE } tn_solidity;

typedef struct tn_corner {
    float x, y; // in the world; for a tile, from the top left of its picture
} tn_corner;

typedef struct tn_polygon_record {
    tn_range corners, properties;
    uint32_t class_name;
    uint32_t solidity; // a tn_solidity: what its own shape says
} tn_polygon_record;

typedef struct tn_property_record {
    double number;
    uint32_t name, text;
    tn_range parts; // these lie before it
    uint32_t kind;  // a tn_property_kind
    uint32_t unused;
} tn_property_record;

typedef struct tn_holder_record {
    uint32_t kind; // a tn_property_holder
    uint32_t name;
    tn_range properties;
} tn_holder_record;

// ---- What fields point at ----

typedef struct tn_slice_record {
    uint32_t offset; // in `data`, aligned for an item
    uint32_t count, item_size;
} tn_slice_record;

// Aseprite's own limit on a side, a duration, a repeat and the count of frames.
enum { TN_MOST_SHEET_NUMBER = 65535 };

typedef struct tn_asset_record {
    tn_text path; // as content wrote it
    uint32_t package;
    tn_asset image;        // of a sprite sheet
    tn_range frames, tags; // likewise, in `sprite_frames` and `sprite_tags`
    tn_range embedded;     // in `data`: the bytes of an image that a map holds, which has no file
} tn_asset_record;

// ---- Scripts ----

typedef enum tn_script_kind {
    TN_PLAIN_SCRIPT,     // scripts/NAME.lua, or a file given alone
    TN_BEHAVIOUR_SCRIPT, // behaviours/NAME.lua
    TN_CONTENT_SCRIPT,   // content/NAME.lua
    TN_TEST_SCRIPT,      // tests/NAME.lua
} tn_script_kind;

// In order of package, then of name, then of kind.
typedef struct tn_script_record {
    uint32_t package;
    uint32_t kind;      // a tn_script_kind
    tn_text name;       // NAME, which holds a '/' for each folder that it is in
    tn_text path;       // inside its package; for a file given alone, the file's name
    tn_range source;    // UTF-8 bytes in `data`, followed by a zero that is not counted
    tn_being behaviour; // the being that a TN_BEHAVIOUR_SCRIPT defines
    tn_range was;       // earlier paths
} tn_script_record;

// A function that Lua content wrote on a being. In order of behaviour, then of name.
typedef struct tn_callback_record {
    tn_being behaviour; // generated, and the `Script.use` of each being that has exactly its functions
    tn_text name;       // such as "on_touch"
    uint32_t script;    // the TN_CONTENT_SCRIPT that returns the function
    tn_text holder;     // its key in that script's `beings`, or else in its `patches`, as written there
} tn_callback_record;

// ---- Manifests ----

typedef struct tn_package_record {
    tn_text name, version; // the first, of the built-in definitions, is "$core"; files given alone have none
    tn_range reaches;      // the other packages that it may use, in `indexes`, ascending
    uint32_t builtin;
    uint32_t format; // its manifest's; see content_format.h
    tn_range was;
} tn_package_record;

typedef struct tn_world_record {
    tn_text name;
    uint32_t group; // 0 to 3: PreFrame, FixedUpdate, Gameplay, PostFrame
    uint32_t presentation;
    uint32_t sparse; // every component of this world is sparse
} tn_world_record;

typedef struct tn_binding_record {
    uint32_t is_axis, index;
    tn_text source;
    float scale;
} tn_binding_record;

enum { TN_MOST_INSTRUCTIONS = 2000000000, TN_MOST_HEAP_MIB = 1024 };

// The end of a message to whoever needs `players` in a game that has none.
#define TN_LACKS_PLAYERS "the game does not say how many it takes; add `players: N` to its manifest, with `format: 2`"

typedef struct tn_game_record {
    tn_text name;
    uint32_t tick_rate, screen_width, screen_height;
    tn_scene first_scene;
    tn_range changed_builtins; // beings of built-in packages that another package shaped, in `indexes`, ascending
    uint32_t format;           // that of the game's own package, which decides how it plays
    uint32_t most_instructions, most_heap_mib; // of its scripts; zero when the manifest does not say
    tn_text title;
    tn_asset icon;
    uint32_t fullscreen;
    uint32_t players; // the most that it takes; zero when the manifest does not say
} tn_game_record;

// ---- The whole ----

#define TN_CATALOG_TABLES(X)                                                                             \
    X(uint32_t, indexes)                                                                                 \
    X(uint8_t, data)                                                                                     \
    X(tn_field_record, fields)                                                                           \
    X(tn_shape_record, shapes)                                                                           \
    X(tn_concept_record, concepts)                                                                       \
    X(tn_part, parts)                                                                                    \
    X(tn_layout_record, layouts)                                                                         \
    X(tn_being_record, beings)                                                                           \
    X(tn_placement_record, placements)                                                                   \
    X(tn_scene_record, scenes)                                                                           \
    X(tn_state_record, states)                                                                           \
    X(tn_link_record, links)                                                                             \
    X(tn_test_record, tests)                                                                             \
    X(tn_weight_record, weights)                                                                         \
    X(tn_layer_record, layers)                                                                           \
    X(tn_chunk_record, chunks)                                                                           \
    X(uint32_t, cells)                                                                                   \
    X(tn_tileset_record, tilesets)                                                                       \
    X(tn_tile_record, tiles)                                                                             \
    X(tn_slice_record, slices)                                                                           \
    X(tn_asset_record, assets)                                                                           \
    X(tn_script_record, scripts)                                                                         \
    X(tn_callback_record, callbacks)                                                                     \
    X(tn_package_record, packages) /* in load order */                                                   \
    X(tn_world_record, worlds)     /* the main world first; with none, there is "game" in FixedUpdate */ \
    X(tn_text, actions)                                                                                  \
    X(tn_text, axes)                                                                                     \
    X(tn_binding_record, bindings)                                                                       \
    X(tn_adjustment_record, adjustments)                                                                 \
    X(char, map_texts) /* each is terminated, and the first is empty */                                  \
    X(tn_corner, corners)                                                                                \
    X(tn_polygon_record, polygons)                                                                       \
    X(tn_property_record, properties)                                                                    \
    X(tn_holder_record, holders)                                                                         \
    X(tn_sprite_frame, sprite_frames)                                                                    \
    X(tn_sprite_tag, sprite_tags)                                                                        \
    X(tn_stacked_record, stacked)                                                                        \
    X(tn_tile_frame_record, tile_frames)

// The most that a shape may ask for. It is more than an allocator gives, so values lie in an arena, or in memory from
// tn_line_allocator.
enum { TN_MOST_ALIGNMENT = TN_LINE_SIZE };

typedef struct tn_catalog {
    tn_allocator allocator;
    tn_game_record game;
    tn_interner texts;
    tn_id_table beings_by_name;                          // freezing fills it, and a pack stores it
#define TN_TABLE_MEMBER(type, name) TN_ARRAY(type) name; // NOLINT(bugprone-macro-parentheses)
    TN_CATALOG_TABLES(TN_TABLE_MEMBER)
#undef TN_TABLE_MEMBER

    // Paths on this machine. A pack leaves these out.
    tn_file_system file_system;
    tn_interner paths;
    tn_indexes asset_files;  // where each asset lies, by asset id
    tn_indexes stray_assets; // those that are links out of their packages, ascending; a pack copies none
    tn_indexes script_files; // each script as diagnostics name it, by index; empty in a loaded pack

    tn_bytes pack; // in a loaded pack, the file; the tables and the texts lie in it, and own no memory

    // Worked out from the tables, for assign.h.
    TN_ARRAY(tn_follower) followers;
    TN_ARRAY(tn_range) followers_by_shape;
    tn_map adjustments_by_key; // 1 + the first of a field's

    tn_map layouts_by_hash, ids_by_hash; // only while the catalog is being filled
} tn_catalog;

// Makes an empty catalog, with its blank records and default settings. Free it even when this fails.
bool tn_catalog_init(tn_catalog *catalog, tn_allocator allocator);
void tn_catalog_free(tn_catalog *catalog);

// The functions that add to a catalog return false when memory runs out.

// Adds `size` zero bytes to `data`, and gives their offset.
bool tn_catalog_add_data(tn_catalog *catalog, size_t size, size_t alignment, uint32_t *offset);
// Finds or adds a run of these ids in `indexes`. They may not lie there themselves.
bool tn_catalog_add_ids(tn_catalog *catalog, const uint32_t *ids, uint32_t count, tn_range *range);
// Finds or adds the layout of these shapes, which are ascending and have their final sizes.
bool tn_catalog_add_layout(tn_catalog *catalog, const tn_shape *shapes, uint32_t count, uint32_t *layout);

static inline const char *tn_catalog_text(const tn_catalog *catalog, tn_text text) {
    return tn_interned(&catalog->texts, text.id);
}

static inline const char *tn_map_text(const tn_catalog *catalog, uint32_t offset) {
    return offset ? catalog->map_texts.items + offset : "";
}

static inline bool tn_range_holds(const tn_catalog *catalog, tn_range ids, uint32_t id) {
    for (uint32_t i = 0; i < ids.count; i++) {
        if (catalog->indexes.items[ids.first + i] == id) return true;
    }
    return false;
}

// The part of a layout that holds `shape`, or NULL.
const tn_part *tn_layout_part(const tn_catalog *catalog, uint32_t layout, tn_shape shape);

#endif
