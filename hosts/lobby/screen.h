// What a lobby needs of a window. Each does nothing with NULL for one.
#ifndef TN_LOBBY_SCREEN_H
#define TN_LOBBY_SCREEN_H

#include <tenet/base.h>

struct tn_window;

// Shows the text over the game, in place of any earlier. While one that `can_be_cancelled` shows, Escape is its key.
void tn_show_on_screen(struct tn_window *window, const char *text, double seconds, bool can_be_cancelled);
bool tn_was_cancelled_on_screen(const struct tn_window *window);

// The clipboard. A text that does not fit is pasted as an empty one.
void tn_copy_on_screen(const struct tn_window *window, const char *text);
void tn_paste_on_screen(const struct tn_window *window, char *text, size_t size);

#endif
