// The level editor's keys. Letters go to the palette's search, so each command has Ctrl or a key of its own.
#include "level.h"

#include "edit/words.h"

enum { PAN_POINTS = 48, COARSEST_SNAP = 32, FINEST_SNAP = 4 };

static void run_word(tn_level_editor *level, const char *verb) {
    tn_buffer line = tn_start_line(level, verb);
    tn_run_line(level, &line);
}

static void delete_selected(tn_level_editor *level, const tn_step *step) {
    if (!tn_alive(step, level->selected)) return;
    tn_buffer line = tn_start_line(level, "delete");
    tn_put_entity_word(&line, step, level->selected);
    tn_run_line(level, &line);
}

static void press_with_control(tn_level_editor *level, const SDL_KeyboardEvent *key) {
    switch (key->key) {
    case SDLK_Z: run_word(level, key->mod & SDL_KMOD_SHIFT ? "redo" : "undo"); break;
    case SDLK_Y: run_word(level, "redo"); break;
    case SDLK_S: run_word(level, "write"); break;
    case SDLK_G: level->snap = level->snap >= COARSEST_SNAP ? 1 : SDL_max(level->snap * 2, FINEST_SNAP); break;
    default: break;
    }
}

// Each press lets go of one thing.
static void let_go(tn_level_editor *level) {
    if (level->brush.being.id || level->brush.is_tile) {
        tn_take_brush(level, -1);
    } else if (*level->palette.search) {
        tn_show_tab(level, level->palette.tab);
    } else {
        level->selected = (tn_entity){0};
    }
}

void tn_press_editor_key(tn_level_editor *level, const tn_step *step, const SDL_KeyboardEvent *key) {
    if (level->gesture != TN_NO_GESTURE) return;
    if (key->mod & (SDL_KMOD_CTRL | SDL_KMOD_GUI)) {
        press_with_control(level, key);
        return;
    }
    switch (key->key) {
    case SDLK_ESCAPE: let_go(level); break;
    case SDLK_TAB: tn_show_tab(level, level->palette.tab == TN_BEINGS_TAB ? TN_TILES_TAB : TN_BEINGS_TAB); break;
    case SDLK_RETURN: tn_take_brush(level, level->palette.first_shown); break;
    case SDLK_DELETE: delete_selected(level, step); break;
    case SDLK_BACKSPACE: tn_erase_from_search(&level->palette); break;
    case SDLK_LEFT: level->view.x += PAN_POINTS * level->unit; break;
    case SDLK_RIGHT: level->view.x -= PAN_POINTS * level->unit; break;
    case SDLK_UP: level->view.y += PAN_POINTS * level->unit; break;
    case SDLK_DOWN: level->view.y -= PAN_POINTS * level->unit; break;
    default: break;
    }
}
