// The player's entry on Windows, where it has no console of its own.
#include "platform.h"

#include <SDL3/SDL.h>

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

// The program's one global: a console's handler can reach nothing else.
static atomic_bool was_interrupted;

// A second one kills.
static BOOL WINAPI on_interrupt(DWORD event) {
    return event == CTRL_C_EVENT && !atomic_exchange(&was_interrupted, true);
}

bool is_interrupted(void) {
    return was_interrupted;
}

static bool is_redirected(DWORD stream) {
    DWORD kind = GetFileType(GetStdHandle(stream));
    return kind == FILE_TYPE_DISK || kind == FILE_TYPE_PIPE;
}

// A file or a pipe gets the same bytes as on Linux.
static void join_stream(FILE *stream, bool redirected, bool has_console) {
    if (redirected) {
        (void)_setmode(_fileno(stream), _O_BINARY);
    } else if (has_console) {
        (void)freopen("CONOUT$", "w", stream);
    }
}

int wmain(int count, wchar_t **wide);

int wmain(int count, wchar_t **wide) {
    bool output_is_redirected = is_redirected(STD_OUTPUT_HANDLE);
    bool errors_are_redirected = is_redirected(STD_ERROR_HANDLE);
    bool has_console = AttachConsole(ATTACH_PARENT_PROCESS);
    join_stream(stdout, output_is_redirected, has_console);
    join_stream(stderr, errors_are_redirected, has_console);
    UINT code_page = GetConsoleOutputCP();
    if (has_console) SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(on_interrupt, TRUE);

    char **arguments = calloc((size_t)count + 1, sizeof *arguments);
    int converted = 0;
    while (arguments && converted < count && (arguments[converted] = SDL_iconv_wchar_utf8(wide[converted])))
        converted++;
    int status = count > 0 && converted == count ? run_player(count - 1, arguments + 1) : EXIT_FAILURE;
    while (converted > 0) SDL_free(arguments[--converted]);
    free(arguments);

    (void)fflush(NULL);
    if (has_console) SetConsoleOutputCP(code_page);
    return status;
}
