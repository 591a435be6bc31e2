// An image: a runtime's state by names, which a save keeps and a reload passes from one runtime to the next.
//
//     image    strings, game, shapes, designs, input, worlds, bridges, libraries
//     game     tick rate, seed, flags, scene, and each package's name and version
//     shape    name, kind, fields
//     field    name, type, and a vector's axes, a list's item field or a record's fields
//     design   the shapes that some being had
//     worlds   their names, in the order of the marks in their handles, and then each world
//     world    tick, seconds, serials, each slot's generation, entities, children, sparse orders,
//              resources, signals, events
//     entity   slot, serial, being, design, placement, state, grants, shapes, values, what lies under the grants
//     grant    an aspect, and how many of the state and its ancestors grant it
//
// Each list starts with its count. A name is an index into the strings, and a shape or a design an index into those.
// In an image for a reload, each field of a component or a resource follows a flag: whether it is as it was designed.
#ifndef TN_HISTORY_IMAGE_H
#define TN_HISTORY_IMAGE_H

#include "designs.h"
#include "envelope.h"

enum { TN_SCENE_IS_NEW = 1, TN_IS_SUSPENDED = 2, TN_HAS_USED_CHANCE = 4 };
typedef enum tn_name_kind { TN_UNNAMED, TN_NAMED_BY_SCENE, TN_NAMED_AS_CHILD } tn_name_kind;

tn_status tn_write_image(tn_runtime *runtime, bool for_reload, tn_encoder *image);

typedef struct tn_image_desc {
    tn_decoder bytes;
    const char *path; // for diagnostics
    bool drop_missing;
    tn_runtime *reloaded; // the runtime that wrote it, for a reload
} tn_image_desc;

// Checks all of it before it changes anything.
tn_status tn_read_image(tn_runtime *runtime, const tn_image_desc *desc);

#endif
