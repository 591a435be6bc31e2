// Quads as triangles, in one call for each run that shares a texture and a blend mode.
#include "renderer.h"

#include "draw/rasterizer.h"

bool tn_open_renderer(tn_renderer *renderer, SDL_Window *frame, bool waits_for_display) {
    enum { UNLIMITED = 1 << 20 };
    renderer->sdl = SDL_CreateRenderer(frame, NULL);
    if (!renderer->sdl) return false;
    if (waits_for_display) SDL_SetRenderVSync(renderer->sdl, 1);
    Sint64 most =
        SDL_GetNumberProperty(SDL_GetRendererProperties(renderer->sdl), SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0);
    renderer->most_side = most > 0 && most < UNLIMITED ? (int)most : UNLIMITED;
    return true;
}

void tn_close_renderer(tn_renderer *renderer) {
    tn_forget_textures(renderer);
    if (renderer->sdl) SDL_DestroyRenderer(renderer->sdl);
    renderer->sdl = NULL;
}

// ---- Textures ----

static SDL_Rect rect_of(tn_rectangle rectangle) {
    return (SDL_Rect){rectangle.x, rectangle.y, rectangle.width, rectangle.height};
}

static int parts_along(const tn_renderer *renderer, int side) {
    return (side + renderer->most_side - 1) / renderer->most_side;
}

// The pixels of the picture that one of its parts holds.
static SDL_Rect bounds_of(const tn_renderer *renderer, const tn_picture *picture, uint32_t part) {
    int columns = parts_along(renderer, picture->width);
    int side = renderer->most_side;
    int x = (int)part % columns * side;
    int y = (int)part / columns * side;
    return (SDL_Rect){x, y, SDL_min(side, picture->width - x), SDL_min(side, picture->height - y)};
}

static void upload_premultiplied(SDL_Texture *part, SDL_Rect within, const tn_colour *from, int pitch) {
    SDL_Surface *copy = SDL_CreateSurface(within.w, within.h, SDL_PIXELFORMAT_RGBA32);
    if (copy && SDL_PremultiplyAlpha(within.w, within.h, copy->format, from, pitch, copy->format, copy->pixels,
                                     copy->pitch, false)) {
        SDL_UpdateTexture(part, &within, copy->pixels, copy->pitch);
    }
    SDL_DestroySurface(copy);
}

static void upload(const tn_renderer *renderer, const tn_texture *texture, const tn_picture *picture, SDL_Rect pixels) {
    for (uint32_t i = 0; i < texture->parts.count; i++) {
        SDL_Rect bounds = bounds_of(renderer, picture, i);
        SDL_Rect both;
        if (!SDL_GetRectIntersection(&bounds, &pixels, &both)) continue;
        SDL_Rect within = {both.x - bounds.x, both.y - bounds.y, both.w, both.h};
        const tn_colour *from = picture->pixels + both.y * picture->width + both.x;
        int pitch = picture->width * (int)sizeof(tn_colour);
        if (texture->is_premultiplied) {
            upload_premultiplied(texture->parts.items[i], within, from, pitch);
        } else {
            SDL_UpdateTexture(texture->parts.items[i], &within, from, pitch);
        }
    }
}

static void destroy_parts(tn_renderer *renderer, tn_texture *texture) {
    for (uint32_t i = 0; i < texture->parts.count; i++) SDL_DestroyTexture(texture->parts.items[i]);
    tn_array_free(&renderer->allocator, &texture->parts);
}

// After a failure it has none.
static void make_parts(tn_renderer *renderer, tn_texture *texture, const tn_picture *picture) {
    uint32_t count = (uint32_t)(parts_along(renderer, picture->width) * parts_along(renderer, picture->height));
    destroy_parts(renderer, texture);
    if (!tn_array_reserve(&renderer->allocator, &texture->parts, count)) return;
    while (texture->parts.count < count) {
        SDL_Rect bounds = bounds_of(renderer, picture, texture->parts.count);
        SDL_Texture *part =
            SDL_CreateTexture(renderer->sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, bounds.w, bounds.h);
        if (!part) {
            destroy_parts(renderer, texture);
            return;
        }
        SDL_SetTextureScaleMode(part, SDL_SCALEMODE_NEAREST);
        (void)tn_array_push(&renderer->allocator, &texture->parts, part); // room is reserved
    }
    upload(renderer, texture, picture, (SDL_Rect){0, 0, picture->width, picture->height});
}

// NULL when memory runs out.
static const tn_texture *texture_for(tn_renderer *renderer, const tn_picture *picture, uint32_t index,
                                     bool is_premultiplied) {
    tn_textures *textures = is_premultiplied ? &renderer->premultiplied : &renderer->textures;
    if (!tn_array_extend(&renderer->allocator, textures, index + 1)) return NULL;
    tn_texture *texture = &textures->items[index];
    texture->is_premultiplied = is_premultiplied;
    if (texture->parts.count && texture->version == picture->previous_version) {
        upload(renderer, texture, picture, rect_of(picture->changed));
    } else if (!texture->parts.count || texture->version != picture->version) {
        make_parts(renderer, texture, picture);
    }
    texture->version = picture->version;
    return texture;
}

static void destroy_textures(tn_renderer *renderer, tn_textures *textures) {
    for (uint32_t i = 0; i < textures->count; i++) destroy_parts(renderer, &textures->items[i]);
    tn_array_free(&renderer->allocator, textures);
}

void tn_forget_textures(tn_renderer *renderer) {
    destroy_textures(renderer, &renderer->textures);
    destroy_textures(renderer, &renderer->premultiplied);
    tn_array_free(&renderer->allocator, &renderer->vertices);
}

// ---- Blend modes ----

static bool needs_premultiplied(tn_blend blend) {
    return blend != TN_BLEND_NORMAL && blend != TN_BLEND_ADD;
}

// The sum of the new colour times `over`, and of the old one times the new one's complement.
static SDL_BlendMode screening(SDL_BlendFactor over) {
    return SDL_ComposeCustomBlendMode(over, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, SDL_BLENDOPERATION_ADD,
                                      SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

// SDL_BLENDMODE_INVALID for those that no graphics card can do without a shader.
static SDL_BlendMode device_mode(tn_blend blend) {
    switch (blend) {
    case TN_BLEND_NORMAL: return SDL_BLENDMODE_BLEND;
    case TN_BLEND_ADD: return SDL_BLENDMODE_ADD;
    case TN_BLEND_MULTIPLY: return SDL_BLENDMODE_MUL;
    case TN_BLEND_SCREEN: return screening(SDL_BLENDFACTOR_ONE);
    case TN_BLEND_EXCLUSION: return screening(SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR);
    default: return SDL_BLENDMODE_INVALID;
    }
}

// ---- Quads ----

static void flush(tn_renderer *renderer) {
    int count = (int)renderer->vertices.count;
    if (count) SDL_RenderGeometry(renderer->sdl, renderer->waiting_texture, renderer->vertices.items, count, NULL, 0);
    renderer->vertices.count = 0;
}

// Adds as much of a quad as comes from one texture, which holds the pixels in `bounds`.
static void add_quad(tn_renderer *renderer, const tn_quad *quad, SDL_Texture *texture, SDL_Rect bounds) {
    enum { CORNERS = 6, LONGEST_RUN = 8192 * CORNERS };
    static const SDL_Point corners[CORNERS] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    SDL_Rect source = rect_of(quad->source);
    SDL_Rect both;
    if (!SDL_GetRectIntersection(&bounds, &source, &both)) return;
    if (texture != renderer->waiting_texture || renderer->vertices.count >= LONGEST_RUN) flush(renderer);
    renderer->waiting_texture = texture;
    if (!tn_array_reserve(&renderer->allocator, &renderer->vertices, renderer->vertices.count + CORNERS)) return;
    tn_area area = quad->area;
    float alpha = (float)quad->tint.alpha / 255;
    float unit = needs_premultiplied(quad->blend) ? alpha / 255 : 1.0F / 255;
    SDL_FColor tint = {(float)quad->tint.red * unit, (float)quad->tint.green * unit, (float)quad->tint.blue * unit,
                       alpha};
    for (int i = 0; i < CORNERS; i++) {
        SDL_Point texel = {both.x + corners[i].x * both.w, both.y + corners[i].y * both.h};
        float across = (float)(texel.x - source.x) / (float)source.w;
        float down = (float)(texel.y - source.y) / (float)source.h;
        renderer->vertices.items[renderer->vertices.count++] = (SDL_Vertex){
            .position = {area.corner.x + area.across.x * across + area.down.x * down,
                         area.corner.y + area.across.y * across + area.down.y * down},
            .color = tint,
            .tex_coord = {(float)(texel.x - bounds.x) / (float)bounds.w, (float)(texel.y - bounds.y) / (float)bounds.h},
        };
    }
}

// False, with nothing drawn, where the device lacks that mode.
static bool draw_on_device(tn_renderer *renderer, const tn_draw_list *list, int first, int end, SDL_BlendMode mode) {
    if (mode == SDL_BLENDMODE_INVALID) return false;
    const tn_texture *texture = NULL;
    for (int i = first; i < end; i++) {
        const tn_quad *quad = &list->quads[i];
        const tn_picture *picture = &list->pictures[quad->picture];
        if (i == first || quad->picture != quad[-1].picture) {
            texture = texture_for(renderer, picture, quad->picture, needs_premultiplied(quad->blend));
            for (uint32_t part = 0; texture && part < texture->parts.count; part++) {
                if (!SDL_SetTextureBlendMode(texture->parts.items[part], mode)) return false;
            }
        }
        for (uint32_t part = 0; texture && part < texture->parts.count; part++)
            add_quad(renderer, quad, texture->parts.items[part], bounds_of(renderer, picture, part));
    }
    flush(renderer);
    return true;
}

// Reads back what lies under the quads, draws them over it as a screenshot does, and puts the result in its place.
static void draw_in_memory(tn_renderer *renderer, const tn_draw_list *list, int first, int end) {
    tn_rectangle part = tn_bounds_of_quads(list, first, end - first);
    if (part.width <= 0 || part.height <= 0) return;
    SDL_Rect viewport = rect_of(list->viewport);
    SDL_SetRenderViewport(renderer->sdl, NULL);
    SDL_Surface *read = SDL_RenderReadPixels(
        renderer->sdl, &(SDL_Rect){viewport.x + part.x, viewport.y + part.y, part.width, part.height});
    SDL_SetRenderViewport(renderer->sdl, &viewport);
    SDL_Surface *under = read ? SDL_ConvertSurface(read, SDL_PIXELFORMAT_RGBX32) : NULL;
    SDL_Texture *result = NULL;
    if (under && under->h == part.height && under->pitch == part.width * (int)sizeof(tn_colour)) {
        tn_rasterize_over(list, first, end - first, part, under->pixels);
        result = SDL_CreateTextureFromSurface(renderer->sdl, under);
    }
    SDL_FRect place = {(float)part.x, (float)part.y, (float)part.width, (float)part.height};
    if (result) SDL_RenderTexture(renderer->sdl, result, NULL, &place);
    if (result) SDL_DestroyTexture(result);
    SDL_DestroySurface(under);
    SDL_DestroySurface(read);
}

void tn_render(tn_renderer *renderer, const tn_draw_list *list) {
    SDL_Renderer *sdl = renderer->sdl;
    SDL_Rect viewport = rect_of(list->viewport);
    SDL_SetRenderViewport(sdl, NULL);
    SDL_SetRenderDrawColor(sdl, 0, 0, 0, 255);
    SDL_RenderClear(sdl);
    SDL_SetRenderViewport(sdl, &viewport);
    SDL_SetRenderDrawColor(sdl, list->background.red, list->background.green, list->background.blue, 255);
    SDL_RenderFillRect(sdl, NULL);

    for (int first = 0, end = 0; first < list->quad_count; first = end) {
        while (end < list->quad_count && list->quads[end].blend == list->quads[first].blend) end++;
        SDL_BlendMode mode = device_mode(list->quads[first].blend);
        if (!draw_on_device(renderer, list, first, end, mode)) draw_in_memory(renderer, list, first, end);
    }
}
