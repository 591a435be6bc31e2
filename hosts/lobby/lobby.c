// Starting and ending matches. One from the flags is the whole run. After one from a menu, the game goes on alone.
#include "lobby.h"

#include "screen.h"

#include "base/clock.h"
#include "play/player.h"

#include <tenet/enet.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_INPUT_DELAY = 2, USUAL_FRAMES_A_SECOND = 120, SECONDS_TO_READ = 8 };

// ---- What the person is told ----

static void show_phase(tn_lobby *lobby) {
    const tn_match *match = lobby->match;
    bool is_waiting = match->phase == TN_MATCH_WAITING;
    const char *way_out = is_waiting && lobby->is_from_menu ? "\nEscape cancels." : "";
    char text[TN_LOBBY_TEXT_SIZE] = "";
    if (!lobby->is_guest) {
        (void)snprintf(text, sizeof text, "%s The invite is in the clipboard:\n%s%s",
                       is_waiting ? "Waiting for players." : "The match is open.", match->invite, way_out);
    } else if (is_waiting) {
        (void)snprintf(text, sizeof text, "Waiting for the match to start.%s", way_out);
    }
    tn_show_on_screen(lobby->window, text, is_waiting ? INFINITY : SECONDS_TO_READ, *way_out);
    lobby->shown_phase = match->phase;
}

// A script hears that its match has failed, and the person reads why. So that is no error of the run, as a desync is.
static void hear(void *user, const tn_diagnostic *diagnostic) {
    tn_lobby *lobby = user;
    tn_diagnostic passed = *diagnostic;
    tn_status status = passed.status;
    bool is_failure = !lobby->match || status == TN_REFUSED || status == TN_DISCONNECTED || status == TN_DIVERGED;
    if (passed.severity == TN_ERROR && is_failure) {
        (void)snprintf(lobby->cause, sizeof lobby->cause, "No match: %s", passed.message);
        if (status != TN_DIVERGED && status != TN_OUT_OF_MEMORY) passed.severity = TN_WARNING;
    }
    tn_send_diagnostic(lobby->log, &passed);
}

// ---- Starting ----

static bool start(tn_lobby *lobby, tn_match_desc desc) {
    desc.transport = tn_enet_transport();
    desc.input_delay = lobby->flags.has_input_delay ? lobby->flags.input_delay : USUAL_INPUT_DELAY;
    desc.last_tick = lobby->flags.ticks;
    desc.desync_folder = lobby->desync_folder;
    lobby->is_guest = desc.join;
    lobby->match = tn_match_new(lobby->play, &desc);
    if (!lobby->match) return false;
    lobby->last_frame_at = tn_nanoseconds();
    if (desc.host) {
        (void)fflush(stdout);
        (void)fprintf(stderr, "invite: %s\n", lobby->match->invite);
        (void)fflush(stderr);
        tn_copy_on_screen(lobby->window, lobby->match->invite);
    }
    show_phase(lobby);
    return true;
}

bool tn_open_lobby(tn_lobby *lobby) {
    const tn_match_flags *flags = &lobby->flags;
    lobby->play->serves_matches = true;
    if (!flags->host && !flags->join) return true;
    return start(lobby, (tn_match_desc){.host = flags->host,
                                        .join = flags->join,
                                        .spectates = flags->spectate,
                                        .players = flags->host ? flags->players : 0});
}

// The clipboard may hold anything, which must not reach a log. An invite ends with a slash and its token.
static bool paste_invite(tn_lobby *lobby, char *invite, size_t size) {
    enum { TOKEN_DIGITS = 32 };
    tn_paste_on_screen(lobby->window, invite, size);
    const char *slash = strrchr(invite, '/');
    return (slash && strspn(slash + 1, "0123456789abcdefABCDEF") == TOKEN_DIGITS) ||
           !tn_fail(&tn_player_of(lobby->play)->desc.log, TN_BAD_ARGUMENT,
                    "the clipboard holds no invite; copy the one that the host sends you, and try again");
}

static bool start_from_menu(tn_lobby *lobby, tn_request *request) {
    tn_player *player = tn_player_of(lobby->play);
    lobby->is_from_menu = true;
    lobby->log = player->desc.log;
    player->desc.log = (tn_log){hear, lobby};
    if (request->kind == TN_HOST_REQUEST)
        return start(lobby, (tn_match_desc){.host = request->label, .players = request->players});
    return (*request->label || paste_invite(lobby, request->label, sizeof request->label)) &&
           tn_keep_own_game(&lobby->own_game, lobby->play) &&
           start(lobby, (tn_match_desc){.join = request->label, .spectates = request->spectates});
}

// ---- Ending ----

static void stop(tn_lobby *lobby) {
    tn_match_free(lobby->match);
    lobby->match = NULL;
    if (lobby->is_from_menu) tn_player_of(lobby->play)->desc.log = lobby->log;
    lobby->is_from_menu = false;
}

// A host keeps the match's game, with nobody else in it. A guest goes back to its own.
static void go_on_alone(tn_lobby *lobby, const char *reason) {
    tn_play *play = lobby->play;
    bool was_host = lobby->match && !lobby->is_guest;
    stop(lobby);
    play->has_quit = !tn_return_to_own_game(&lobby->own_game, play);
    for (int player = 1; was_host && player < tn_describe_game(play->knowledge).players; player++)
        tn_push_player(play->runtime, player, false);
    tn_end_request_for_match(tn_player_of(play), reason);
    tn_show_on_screen(lobby->window, lobby->cause, SECONDS_TO_READ, false);
    *lobby->cause = '\0';
}

static const char *reason_for(tn_status status) {
    if (status == TN_REFUSED) return "refused";
    if (status == TN_DISCONNECTED) return "disconnected";
    return status == TN_DIVERGED ? "diverged" : "failed";
}

static void tend_match(tn_lobby *lobby, const tn_request *request) {
    const tn_match *match = lobby->match;
    bool leaves = request->kind == TN_LEAVE_REQUEST || tn_was_cancelled_on_screen(lobby->window);
    if (match->phase == TN_MATCH_OVER && !leaves) {
        // With no failure it came to its last tick, or a script quit.
        if (lobby->is_from_menu && match->status && match->status != TN_OUT_OF_MEMORY)
            go_on_alone(lobby, reason_for(match->status));
    } else if (leaves && lobby->is_from_menu) {
        *lobby->cause = '\0';
        go_on_alone(lobby, "left");
    } else if (leaves) {
        lobby->play->has_quit = true;
    } else if (match->phase == TN_MATCH_PLAYING && lobby->shown_phase == TN_MATCH_WAITING) {
        show_phase(lobby);
    }
}

void tn_tend_lobby(tn_lobby *lobby) {
    if (!lobby->play) return;
    tn_request request = lobby->play->match_request;
    lobby->play->match_request.kind = TN_NO_REQUEST;
    if (lobby->match) {
        tend_match(lobby, &request);
    } else if ((request.kind == TN_HOST_REQUEST || request.kind == TN_JOIN_REQUEST) && tn_is_playing(lobby->play)) {
        if (!start_from_menu(lobby, &request)) go_on_alone(lobby, "failed");
    }
}

void tn_run_paced_frame(tn_lobby *lobby, double frames_a_second) {
    double length = 1 / (frames_a_second > 1 ? frames_a_second : USUAL_FRAMES_A_SECOND);
    double left = length - (double)(tn_nanoseconds() - lobby->last_frame_at) / 1e9;
    if (left > 0) tn_sleep(left);
    uint64_t now = tn_nanoseconds();
    tn_play_frame(lobby->play, (double)(now - lobby->last_frame_at) / 1e9);
    lobby->last_frame_at = now;
}

bool tn_close_lobby(tn_lobby *lobby) {
    bool has_played = !lobby->match || lobby->match->status != TN_REFUSED;
    stop(lobby);
    tn_forget_own_game(&lobby->own_game);
    return has_played;
}
