// A few lines from the program to the person, over the game, such as a match's invite.
#include "window.h"

#include <math.h>

bool tn_banner_takes(tn_banner *banner, const SDL_Event *event) {
    bool is_escape = event->type == SDL_EVENT_KEY_DOWN && event->key.scancode == SDL_SCANCODE_ESCAPE;
    bool is_back = event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN && event->gbutton.button == SDL_GAMEPAD_BUTTON_EAST;
    if (!banner->can_be_cancelled || !(is_escape || is_back)) return false;
    return banner->is_cancelled = true;
}

void tn_paint_banner(const tn_banner *banner, tn_canvas *canvas) {
    if (!*banner->text || (double)SDL_GetTicksNS() / 1e9 > banner->until) return;
    float width = (float)canvas->width;
    float size = roundf(fmaxf(11, fminf((float)canvas->height / 32, width / 44)));
    tn_text_style style = {.size = size, .wrap = width - 4 * size, .align = 0.5F, .tint = {255, 255, 255, 255}};
    tn_point text = tn_measure_text(canvas, banner->text, &style);
    float top = (float)canvas->height - text.y - 2 * size;
    tn_area panel = tn_upright((width - text.x) / 2 - size, top - size / 2, text.x + 2 * size, text.y + size);
    tn_draw_figure(canvas, (tn_figure){.corner = size / 2}, panel, (tn_colour){14, 15, 24, 232});
    tn_draw_text(canvas, banner->text, &style, (tn_point){width / 2, top});
}
