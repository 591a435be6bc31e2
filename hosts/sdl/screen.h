// Draws a painter's list with an SDL renderer.
#ifndef TN_SDL_SCREEN_H
#define TN_SDL_SCREEN_H

#include "draw/painter.h"

#include <SDL3/SDL.h>

typedef struct tn_screen {
    SDL_Renderer *renderer;
    TN_ARRAY(SDL_Texture *) textures; // by picture; NULL until it is drawn
    TN_ARRAY(SDL_Vertex) vertices;
} tn_screen;

// Draws the frame inside `viewport`, with black around it. The caller presents it.
void tn_render(tn_screen *screen, tn_painter *painter, tn_rectangle viewport);
// Call it when the painter forgets its pictures, or the renderer loses its textures, and before destroying that.
void tn_forget_textures(tn_screen *screen, const tn_allocator *allocator);

#endif
