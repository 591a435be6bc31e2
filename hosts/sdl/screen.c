// Quads as triangles, in one call for each run that shares a picture.
#include "screen.h"

// NULL when the renderer cannot make it.
static SDL_Texture *texture_for(tn_screen *screen, tn_painter *painter, uint32_t index) {
    if (!tn_array_extend(&painter->allocator, &screen->textures, index + 1)) return NULL;
    SDL_Texture **texture = &screen->textures.items[index];
    tn_picture *picture = &painter->pictures.items[index];
    if (!*texture) {
        *texture = SDL_CreateTexture(screen->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, picture->width,
                                     picture->height);
        if (!*texture) return NULL;
        SDL_SetTextureBlendMode(*texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(*texture, SDL_SCALEMODE_NEAREST);
        picture->new_top = 0;
        picture->new_bottom = picture->height;
    }
    if (picture->new_bottom > picture->new_top) {
        SDL_Rect rows = {0, picture->new_top, picture->width, picture->new_bottom - picture->new_top};
        SDL_UpdateTexture(*texture, &rows, picture->pixels + rows.y * rows.w, rows.w * (int)sizeof(tn_colour));
        picture->new_top = picture->new_bottom = 0;
    }
    return *texture;
}

static void add_vertices(tn_screen *screen, const tn_quad *quad, const tn_picture *picture) {
    static const tn_point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    tn_rectangle source = quad->cutout.source;
    tn_colour tint = quad->tint;
    for (size_t i = 0; i < TN_COUNT_OF(corners); i++) {
        tn_point place = tn_part_of(quad->area, corners[i].x, corners[i].y, 1, 1).corner;
        screen->vertices.items[screen->vertices.count++] = (SDL_Vertex){
            .position = {place.x, place.y},
            .color = {(float)tint.red / 255, (float)tint.green / 255, (float)tint.blue / 255, (float)tint.alpha / 255},
            .tex_coord = {((float)source.x + corners[i].x * (float)source.width) / (float)picture->width,
                          ((float)source.y + corners[i].y * (float)source.height) / (float)picture->height},
        };
    }
}

static void draw_run(tn_screen *screen, tn_painter *painter, const tn_quad *quads, uint32_t count) {
    uint32_t picture = quads->cutout.picture;
    SDL_Texture *texture = texture_for(screen, painter, picture);
    if (!texture || !tn_array_reserve(&painter->allocator, &screen->vertices, (size_t)count * 6)) return;
    screen->vertices.count = 0;
    for (uint32_t i = 0; i < count; i++) add_vertices(screen, &quads[i], &painter->pictures.items[picture]);
    SDL_RenderGeometry(screen->renderer, texture, screen->vertices.items, (int)screen->vertices.count, NULL, 0);
}

void tn_render(tn_screen *screen, tn_painter *painter, tn_rectangle viewport) {
    enum { LONGEST_RUN = 8192 };
    SDL_Renderer *renderer = screen->renderer;
    SDL_SetRenderViewport(renderer, NULL);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderViewport(renderer, &(SDL_Rect){viewport.x, viewport.y, viewport.width, viewport.height});
    SDL_SetRenderDrawColor(renderer, painter->background.red, painter->background.green, painter->background.blue, 255);
    SDL_RenderFillRect(renderer, NULL);

    const tn_quad *quads = painter->quads.items;
    for (uint32_t first = 0, end = 0; first < painter->quads.count; first = end) {
        while (end < painter->quads.count && end - first < LONGEST_RUN &&
               quads[end].cutout.picture == quads[first].cutout.picture) {
            end++;
        }
        draw_run(screen, painter, quads + first, end - first);
    }
}

void tn_forget_textures(tn_screen *screen, const tn_allocator *allocator) {
    for (uint32_t i = 0; i < screen->textures.count; i++) {
        if (screen->textures.items[i]) SDL_DestroyTexture(screen->textures.items[i]);
    }
    tn_array_free(allocator, &screen->textures);
    tn_array_free(allocator, &screen->vertices);
}
