// Something that can lie over the game and take its input. The window reaches it only through these pointers, so a
// program that never asks for the level editor does not link it.
#ifndef TN_SDL_OVERLAY_H
#define TN_SDL_OVERLAY_H

#include <tenet/runtime.h>

#include <SDL3/SDL.h>

// All zero when there is none.
typedef struct tn_overlay {
    bool (*take_event)(void *user, tn_runtime *runtime, const SDL_Event *event); // false leaves it to the window
    void (*paint)(void *user, const tn_runtime *runtime);
    void (*release)(void *user);
    void *user;
} tn_overlay;

#endif
