// The view: bridges that keep a presentation world of sprites, cues and a camera in step with the game.
#ifndef TN_KIT_VIEW_H
#define TN_KIT_VIEW_H

#include "kit.h"

#include <tenet/kit.h>

tn_status tn_add_view(tn_setup *setup, tn_kit_desc desc);

// Each adds its bridges and systems to a set-up that has the view's world.
tn_status tn_add_sprite_view(tn_setup *setup);
tn_status tn_add_animation_clocks(tn_setup *setup, bool has_kit);
tn_status tn_add_meter_view(tn_setup *setup, bool is_checked);
tn_status tn_add_copied_views(tn_setup *setup);
tn_status tn_add_map_view(tn_setup *setup);
tn_status tn_add_camera_view(tn_setup *setup);
tn_status tn_add_voice_view(tn_setup *setup);

// ---- For the bridges ----

// Adds a bridge whose counterparts have a ViewPose. Set the name, the sentence, `run`, the query and any more grants.
tn_status tn_add_posing_bridge(tn_setup *setup, tn_bridge_desc desc);
// Moves an entity's counterpart to where the entity is now.
ViewPose *tn_update_pose(const tn_step *game, tn_step *view, tn_entity entity);
// Gives the counterpart the entity's MapObject, or the layer of its nearest ancestor that has one.
void tn_update_map_object(const tn_step *game, tn_step *view, tn_entity entity);
// Call it last: those that were teleported, and their children, lose the way that they came.
void tn_cut_teleported_poses(const tn_step *game, tn_step *view);
// Whether a move in this step is one to draw with nothing in between.
bool tn_is_jump(const tn_step *game, const float from[2], const float to[2]);

// ---- Players ----

// Whether ForPlayer counts in this game. A bridge that calls the next two must then read it.
bool tn_has_viewers(const tn_knowledge *knowledge);
// Whether the nearest ForPlayer at or above the entity names a player at another machine.
bool tn_is_for_others(const tn_step *game, tn_entity entity);

// What the camera is to keep in sight: one entity, or a box round those of the players who share the screen.
typedef struct tn_shot {
    tn_entity focus; // whose CameraFocus counts; none when there is nothing to follow
    float middle[2], size[2];
} tn_shot;

// For a bridge whose query is of CameraFocus and Position.
tn_shot tn_find_shot(const tn_step *game);

// ---- Looks ----

// A number to show: a field, or with no shape, a constant.
typedef struct tn_meter_source {
    tn_field_place place;
    float constant;
} tn_meter_source;

typedef struct tn_meter_readings {
    tn_meter_source value, full;
} tn_meter_readings;

// Finds what a Meter's `field` and `full` name. A mistake is reported as that of `owner`, a being's name or NULL.
tn_status tn_bind_meter(const tn_knowledge *knowledge, const char *field, const char *full, const char *owner,
                        tn_log log, tn_meter_readings *readings);
// Whether the animation called `own` is the one that `name` asks for, or its form for one direction.
bool tn_is_variant_of(const char *own, const char *name);
// Reports each being's Sprite.animation and Meter that name nothing, and returns the first mistake.
tn_status tn_check_looks(const tn_knowledge *knowledge, tn_log log);

#endif
