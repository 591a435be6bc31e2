// Editing the console's prompt.
#include "console.h"
#include "wheel.h"

#include "base/utf8.h"

#include <string.h>

// The cursor's place one character to the left, with -1, or to the right, with 1.
static size_t beside_cursor(const tn_console *console, int direction) {
    size_t at = console->cursor;
    size_t limit = direction < 0 ? 0 : console->prompt.size;
    while (at != limit) {
        at = direction < 0 ? at - 1 : at + 1;
        if ((console->prompt.text[at] & 0xC0) != 0x80) break;
    }
    return at;
}

static void erase(tn_console *console, size_t start, size_t end) {
    tn_console_line *prompt = &console->prompt;
    memmove(prompt->text + start, prompt->text + end, prompt->size - end + 1);
    prompt->size -= end - start;
    console->cursor = start;
}

static void insert(tn_console *console, const char *text) {
    tn_console_line *prompt = &console->prompt;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = tn_utf8_next(&text, end);
        if (character == TN_NOT_UTF8) continue;
        char bytes[4];
        size_t size = tn_utf8_encode(tn_is_control(character) ? ' ' : character, bytes);
        if (prompt->size + size >= TN_CONSOLE_LINE_SIZE) return;
        char *at = prompt->text + console->cursor;
        memmove(at + size, at, prompt->size - console->cursor + 1);
        memcpy(at, bytes, size);
        prompt->size += size;
        console->cursor += size;
    }
}

static void paste(tn_console *console) {
    char *text = SDL_GetClipboardText();
    if (text) insert(console, text);
    SDL_free(text);
}

static void recall(tn_console *console, int lines_back) {
    if (lines_back < 0 || lines_back > console->entered_lines || lines_back > TN_CONSOLE_HISTORY) return;
    console->recalled = lines_back;
    erase(console, 0, console->prompt.size);
    if (lines_back) insert(console, console->history[(console->entered_lines - lines_back) % TN_CONSOLE_HISTORY].text);
}

static const char *enter(tn_console *console) {
    if (console->prompt.size == 0) return NULL;
    tn_console_line *line = &console->history[console->entered_lines++ % TN_CONSOLE_HISTORY];
    *line = console->prompt;
    recall(console, 0);
    console->scroll = 0;
    tn_write_to_console(console, "> ", 2, TN_ECHO_TONE);
    tn_write_to_console(console, line->text, line->size, TN_ECHO_TONE);
    tn_write_to_console(console, "\n", 1, TN_ECHO_TONE);
    return line->text;
}

static const char *press(tn_console *console, const SDL_KeyboardEvent *key) {
    enum { PAGE = 10 };
    bool command = (key->mod & (SDL_KMOD_CTRL | SDL_KMOD_GUI)) != 0;
    if (command && key->key == SDLK_V) paste(console);
    if (command && key->key == SDLK_U) erase(console, 0, console->cursor);
    switch (key->key) {
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return enter(console);
    case SDLK_BACKSPACE: erase(console, beside_cursor(console, -1), console->cursor); break;
    case SDLK_DELETE: erase(console, console->cursor, beside_cursor(console, 1)); break;
    case SDLK_LEFT: console->cursor = beside_cursor(console, -1); break;
    case SDLK_RIGHT: console->cursor = beside_cursor(console, 1); break;
    case SDLK_HOME: console->cursor = 0; break;
    case SDLK_END: console->cursor = console->prompt.size; break;
    case SDLK_UP: recall(console, console->recalled + 1); break;
    case SDLK_DOWN: recall(console, console->recalled - 1); break;
    case SDLK_PAGEUP: tn_scroll_console(console, PAGE); break;
    case SDLK_PAGEDOWN: tn_scroll_console(console, -PAGE); break;
    default: break;
    }
    return NULL;
}

const char *tn_handle_console_event(tn_console *console, const SDL_Event *event) {
    if (event->type == SDL_EVENT_TEXT_INPUT) insert(console, event->text.text);
    if (event->type == SDL_EVENT_MOUSE_WHEEL)
        tn_scroll_console(console, tn_whole_notches(&console->wheel, 3 * event->wheel.y));
    return event->type == SDL_EVENT_KEY_DOWN ? press(console, &event->key) : NULL;
}
