// Drawing the view world with SDL: the sky, the track, the runners and their dust.
#include "picture.h"

enum { DISC_SIDES = 96, MOTES = 6 };

bool open_picture(picture *drawn, SDL_Renderer *renderer, const tn_knowledge *knowledge) {
    *drawn = (picture){.renderer = renderer, .art = tn_about(knowledge, tn_being_of_token(knowledge, being_art), Art)};
    tn_log log = tn_log_to(stderr);
    if (!drawn->art || tn_make_query(knowledge, &(tn_query_desc){.with = TN_TYPES(Figure)}, log, &drawn->figures) ||
        tn_make_query(knowledge, &(tn_query_desc){.with = TN_TYPES(Puff)}, log, &drawn->puffs)) {
        return SDL_SetError("the pack does not hold the runner's art");
    }
    SDL_Surface *pixels = SDL_LoadPNG(tn_asset_file(knowledge, drawn->art->sheet));
    if (pixels) drawn->sheet = SDL_CreateTextureFromSurface(renderer, pixels);
    SDL_DestroySurface(pixels);
    return drawn->sheet && SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
}

static void fill_band(SDL_Renderer *renderer, SDL_FRect band, SDL_FColor top, SDL_FColor bottom) {
    const SDL_Vertex corners[] = {{.position = {band.x, band.y}, .color = top},
                                  {.position = {band.x + band.w, band.y}, .color = top},
                                  {.position = {band.x, band.y + band.h}, .color = bottom},
                                  {.position = {band.x + band.w, band.y + band.h}, .color = bottom}};
    SDL_RenderGeometry(renderer, NULL, corners, 4, (const int[]){0, 1, 2, 2, 1, 3}, 6);
}

static void fill_disc(SDL_Renderer *renderer, SDL_FPoint centre, float radius, SDL_FColor colour) {
    SDL_Vertex rim[DISC_SIDES];
    int triangles[DISC_SIDES][3];
    for (int i = 0; i < DISC_SIDES; i++) {
        float angle = 2 * SDL_PI_F * (float)i / DISC_SIDES;
        SDL_FPoint point = {centre.x + radius * SDL_cosf(angle), centre.y + radius * SDL_sinf(angle)};
        rim[i] = (SDL_Vertex){.position = point, .color = colour};
        triangles[i][0] = 0;
        triangles[i][1] = i;
        triangles[i][2] = (i + 1) % DISC_SIDES;
    }
    SDL_RenderGeometry(renderer, NULL, rim, DISC_SIDES, triangles[0], DISC_SIDES * 3);
}

static void draw_scenery(SDL_Renderer *renderer, const Track *track, float height) {
    fill_band(renderer, (SDL_FRect){0, 0, track->width, track->ground}, (SDL_FColor){0.16F, 0.2F, 0.42F, 1},
              (SDL_FColor){0.96F, 0.68F, 0.5F, 1});
    fill_disc(renderer, (SDL_FPoint){track->width * 0.76F, track->ground - 130}, 56, (SDL_FColor){1, 0.93F, 0.75F, 1});
    for (int hill = 0; hill < 4; hill++) {
        float radius = hill % 2 ? 300 : 380;
        SDL_FPoint centre = {track->width * (float)hill / 3, track->ground + radius * 0.72F};
        fill_disc(renderer, centre, radius, (SDL_FColor){0.55F, 0.43F, 0.52F, 1});
    }
    fill_band(renderer, (SDL_FRect){0, track->ground, track->width, height - track->ground},
              (SDL_FColor){0.36F, 0.24F, 0.25F, 1}, (SDL_FColor){0.17F, 0.12F, 0.18F, 1});
}

// Her hips are not in the middle of the frame, so mirroring the frame alone would make her hop sideways as she turns.
static void draw_figure(const picture *drawn, const Figure *figure, float fraction) {
    float width = (float)drawn->art->frame_width;
    float height = (float)drawn->art->frame_height;
    float x = figure->from[0] + (figure->to[0] - figure->from[0]) * fraction;
    float y = figure->from[1] + (figure->to[1] - figure->from[1]) * fraction;
    SDL_FRect frame = {width * (float)figure->frame, 0, width, height};
    SDL_FRect place = {x - (figure->mirrored ? width - drawn->art->hips : drawn->art->hips), y - height, width, height};
    SDL_SetTextureColorModFloat(drawn->sheet, figure->rgba[0], figure->rgba[1], figure->rgba[2]);
    SDL_SetTextureAlphaModFloat(drawn->sheet, figure->rgba[3]);
    SDL_RenderTextureRotated(drawn->renderer, drawn->sheet, &frame, &place, 0, NULL,
                             figure->mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

static void draw_puff(SDL_Renderer *renderer, const Puff *puff) {
    float done = puff->age / puff->lifespan;
    for (int i = 0; i < MOTES; i++) {
        float side = (float)i / (MOTES - 1) * 2 - 1;
        SDL_FPoint centre = {puff->x + side * (12 + 40 * done), puff->y - 4 - 14 * done * (1.4F - SDL_fabsf(side))};
        fill_disc(renderer, centre, 5 + 7 * done, (SDL_FColor){0.95F, 0.88F, 0.78F, 0.7F * (1 - done)});
    }
}

void draw_picture(const picture *drawn, const tn_runtime *runtime, float fraction) {
    const tn_step *view = tn_reader(runtime, VIEW_WORLD);
    SDL_SetRenderDrawColor(drawn->renderer, 0, 0, 0, 255);
    SDL_RenderClear(drawn->renderer);
    draw_scenery(drawn->renderer, tn_resource(tn_reader(runtime, NULL), Track),
                 (float)tn_describe_game(view->knowledge).screen_height);

    // Figures are all alike and none is ever destroyed, so they lie in the order in which they were spawned.
    for (tn_batch batch = {0}; tn_next_in(view, &drawn->figures, &batch);) {
        const Figure *figures = tn_read(&batch, Figure);
        for (int i = 0; i < batch.count; i++) draw_figure(drawn, &figures[i], fraction);
    }
    for (tn_batch batch = {0}; tn_next_in(view, &drawn->puffs, &batch);) {
        const Puff *puffs = tn_read(&batch, Puff);
        for (int i = 0; i < batch.count; i++) draw_puff(drawn->renderer, &puffs[i]);
    }

    SDL_SetRenderDrawColor(drawn->renderer, 235, 220, 205, 255);
    SDL_RenderDebugText(drawn->renderer, 16, 16, title_of(runtime));
    SDL_RenderDebugText(drawn->renderer, 16, 32, "Arrows or A and D run. Space, W or Up jumps. Escape quits.");
    SDL_RenderPresent(drawn->renderer);
}
