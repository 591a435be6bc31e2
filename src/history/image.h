// An image: a runtime's state by names, which a save keeps and a reload passes from one runtime to the next.
//
//     image    strings, game, shapes, designs, sections, input, worlds, bridges, libraries
//     game     tick rate, seed, flags, scene, and each package's name and version
//     shape    name, kind, fields
//     field    name, type, and a vector's axes, a list's item field or a record's fields
//     design   the shapes that some being had
//     section  name, block; an empty name ends them
//     worlds   their names, in the order of the marks in their handles, and then each world
//     world    tick, seconds, serials, each slot's generation, entities, children, sparse orders,
//              resources, signals, events
//     entity   slot, serial, being, design, placement, behaviours, state, grants, shapes, values,
//              what lies under the grants
//     grant    an aspect, and how many of the state and its ancestors grant it
//
// Each list starts with its count. A name is an index into the strings, and a shape or a design an index into those.
// Each field of a component or a resource follows a tn_field_mark. docs/formats.md has the details, and what format 1
// lacks.
#ifndef TN_HISTORY_IMAGE_H
#define TN_HISTORY_IMAGE_H

#include "designs.h"
#include "envelope.h"

enum { TN_SCENE_IS_NEW = 1, TN_IS_SUSPENDED = 2, TN_HAS_USED_CHANCE = 4 };
enum { TN_FIRST_PLAYER_FLAG = 8 }; // the bit among those at which one for each player starts
enum { TN_HAS_PLACEMENT = 1, TN_HAS_DESIGNED_PARENT = 2 };
// How a field differs from its design. A record that is changed in part has a mark before each of its fields. A map is
// then three: the entries that are as designed, those that play changed or added, and those that it dropped.
typedef enum tn_field_mark { TN_CHANGED_WHOLE, TN_AS_DESIGNED, TN_CHANGED_IN_PART } tn_field_mark;
typedef enum tn_name_kind { TN_UNNAMED, TN_NAMED_BY_SCENE, TN_NAMED_AS_CHILD } tn_name_kind;

void tn_save_sections(tn_runtime *runtime, tn_value_saver *saver);
void tn_save_placements(tn_runtime *runtime, tn_value_saver *saver);
void tn_save_watched(tn_runtime *runtime, tn_value_saver *saver);
void tn_save_tiles(tn_runtime *runtime, tn_value_saver *saver);
void tn_save_remembered(tn_runtime *runtime, tn_value_saver *saver);
void tn_save_resting(tn_runtime *runtime, tn_value_saver *saver);
void tn_save_intervals(tn_runtime *runtime, tn_value_saver *saver);

// Parts of those. None for `away` is the scene being played.
void tn_save_scene_placements(tn_value_saver *saver, tn_scene scene);
void tn_save_scene_tiles(tn_runtime *runtime, tn_value_saver *saver, tn_scene away);
void tn_save_messages(const tn_runtime *runtime, tn_value_saver *saver, const tn_message_queue *queue);

// One for a reload has presentation, and leaves out the libraries, whose state stays where it is. Any other leaves out
// the profile.
tn_status tn_write_image(tn_runtime *runtime, bool for_reload, tn_encoder *image);
// One resource of the main world, as an image that has only strings, its shape, no designs, and its value.
void tn_write_resource(tn_runtime *runtime, tn_shape shape, tn_encoder *out);
// As tn_save_file.
tn_status tn_save_with_label(tn_runtime *runtime, const char *path, const tn_save_label *label);

typedef struct tn_image_desc {
    tn_decoder bytes;
    uint32_t format;
    const char *path; // for diagnostics
    bool drop_missing;
    tn_runtime *reloaded; // the runtime that wrote it, for a reload
} tn_image_desc;

// Checks all of it before it changes anything.
tn_status tn_read_image(tn_runtime *runtime, const tn_image_desc *desc);

#endif
