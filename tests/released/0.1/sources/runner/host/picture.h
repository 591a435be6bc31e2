// Drawing the view world with SDL.
#ifndef RUNNER_PICTURE_H
#define RUNNER_PICTURE_H

#include "view.h"

#include <SDL3/SDL.h>

typedef struct picture {
    SDL_Renderer *renderer;
    SDL_Texture *sheet;
    const Art *art;
    tn_query figures, puffs;
} picture;

// On failure, SDL_GetError says why. The renderer owns the texture.
bool open_picture(picture *drawn, SDL_Renderer *renderer, const tn_knowledge *knowledge);
// `fraction` is how far the frame has gone into the next tick.
void draw_picture(const picture *drawn, const tn_runtime *runtime, float fraction);

#endif
