// Draws a draw list with an SDL renderer.
#ifndef TN_SDL_RENDERER_H
#define TN_SDL_RENDERER_H

#include "base/array.h"

#include <tenet/draw.h>

#include <SDL3/SDL.h>

// A picture is one texture, or a grid of them if it is larger than the device allows.
typedef struct tn_texture {
    TN_ARRAY(SDL_Texture *) parts; // row after row; none until its picture is drawn
    uint64_t version;
    bool is_premultiplied;
} tn_texture;

typedef TN_ARRAY(tn_texture) tn_textures; // by picture

// Set `allocator`, and leave the rest zero.
typedef struct tn_renderer {
    tn_allocator allocator;
    SDL_Renderer *sdl; // NULL while it is shut
    int most_side;     // of a texture
    tn_textures textures;
    tn_textures premultiplied;     // second copies, for the blend modes that need them
    TN_ARRAY(SDL_Vertex) vertices; // waiting to be drawn
    SDL_Texture *waiting_texture;
} tn_renderer;

// On failure, SDL_GetError says why.
bool tn_open_renderer(tn_renderer *renderer, SDL_Window *frame, bool waits_for_display);
void tn_close_renderer(tn_renderer *renderer);

// Draws the frame, with black around its viewport. The caller presents it.
void tn_render(tn_renderer *renderer, const tn_draw_list *list);
// Call it when SDL loses its textures.
void tn_forget_textures(tn_renderer *renderer);

#endif
