// Letting a guest in: its hello, the host's checks, and the welcome that carries the state.
//
//     welcome   1 + the guest's player, the host's input delay, the players who are seated, the seed, the hash, and
//               blocks with the profile, the list of saves, what the save has left out, and the save
#include "match.h"

#include "history/profile.h"
#include "history/recording.h"

#include <inttypes.h>

enum { VERSION = TN_VERSION_MAJOR << 20 | TN_VERSION_MINOR << 10 | TN_VERSION_PATCH };
// What a guest that has the state may still fall behind by.
enum { MOST_BACKLOG = 4 << 20 };

// Writing the state is the dearest thing that a guest can ask for.
static const double least_between_welcomes = 0.1;

// ---- The hello ----

void tn_send_hello(tn_online_match *match) {
    tn_encoder *hello = tn_begin_scratch(match);
    tn_encode(hello, TN_HELLO_PACKET);
    tn_encode_bytes(hello, match->token, sizeof match->token);
    tn_encode(hello, TN_PROTOCOL);
    tn_encode(hello, VERSION);
    tn_encode_bits(hello, match->content, sizeof match->content);
    tn_encode(hello, (uint64_t)match->player->play.runtime->tick_rate);
    tn_encode(hello, match->spectates);
    if (!hello->failed) match->transport.send(match->socket, 0, hello->bytes.items, hello->bytes.count);
}

// It takes as long wherever they differ.
static bool has_token(const tn_online_match *match, tn_decoder *hello) {
    uint64_t difference = 0;
    for (int i = 0; i < TN_TOKEN_BYTES; i++) difference |= tn_decode_bits(hello, 1) ^ match->token[i];
    return !difference && !hello->damaged;
}

// -1 when there is none.
static int lowest_free_player(const tn_online_match *match) {
    uint32_t taken = 1;
    for (const tn_peer *guest = match->peers; guest < match->peers + match->peer_count; guest++) {
        if (guest->player >= 0 && guest->stage != TN_GUEST_HAS_STOPPED) taken |= 1U << guest->player;
    }
    for (int player = 1; player < tn_describe_game(match->player->play.knowledge).players; player++) {
        if (!(taken >> player & 1)) return player;
    }
    return -1;
}

// Spectators never take the room that players need.
static bool has_room_to_watch(const tn_online_match *match) {
    int spectators = 0;
    for (int i = 0; i < match->peer_count; i++) spectators += match->peers[i].player < 0;
    return spectators < TN_MOST_GUESTS - TN_MOST_PLAYERS;
}

// TN_FAREWELL_COUNT when there is none. The token comes first, so that a stranger learns nothing.
static tn_farewell_reason reason_to_refuse(const tn_online_match *match, tn_decoder hello, bool *spectates) {
    if (!has_token(match, &hello)) return TN_WRONG_TOKEN;
    uint64_t protocol = tn_decode(&hello);
    if (protocol != TN_PROTOCOL || tn_decode(&hello) != VERSION) return TN_OTHER_VERSION;
    uint64_t content = tn_decode_bits(&hello, sizeof content);
    uint64_t tick_rate = tn_decode(&hello);
    *spectates = tn_decode_below(&hello, 2);
    if (hello.damaged || hello.at != hello.end) return TN_SPOKE_NONSENSE;
    if (content != match->content) return TN_OTHER_CONTENT;
    if (tick_rate != (uint64_t)match->player->play.runtime->tick_rate) return TN_OTHER_TICK_RATE;
    if (match->match.phase == TN_MATCH_ENDING) return TN_MATCH_HAS_ENDED;
    if (!*spectates && lowest_free_player(match) < 0) return TN_GAME_IS_FULL;
    if (match->peer_count == TN_MOST_GUESTS || (*spectates && !has_room_to_watch(match))) return TN_TOO_MANY_GUESTS;
    return TN_FAREWELL_COUNT;
}

void tn_hear_hello(tn_online_match *match, uint64_t number, tn_decoder hello) {
    bool spectates = false;
    tn_farewell_reason reason = reason_to_refuse(match, hello, &spectates);
    if (reason != TN_FAREWELL_COUNT) {
        tn_say_farewell(match, number, reason);
        return;
    }
    int player = spectates ? -1 : lowest_free_player(match);
    tn_add_peer(match, number)->player = player;
}

// ---- The welcome ----

static void note_loss(void *user, const tn_diagnostic *diagnostic) {
    tn_loss *loss = user;
    if (loss->status) return;
    loss->status = diagnostic->status;
    char line[16] = "";
    if (diagnostic->line) (void)snprintf(line, sizeof line, ":%d", diagnostic->line);
    (void)snprintf(loss->text, sizeof loss->text, "%.90s%s%s%.400s", diagnostic->file ? diagnostic->file : "", line,
                   diagnostic->file ? ": " : "", diagnostic->message);
}

// No script asked for this save, so a peer that causes it must not be able to fail this one's run.
tn_status tn_save_for_peer(tn_online_match *match, tn_encoder *out, tn_loss *loss) {
    tn_player *player = match->player;
    player->driver.log = (tn_log){note_loss, loss};
    player->play.runtime->sharing.is_acting = true; // so scripts do not count it among their repeated mistakes
    tn_status status = tn_save(player->play.runtime, (tn_output){tn_encode_bytes, out});
    player->play.runtime->sharing.is_acting = false;
    player->driver.log = (tn_log){0};
    if (loss->status) {
        tn_report(match->log, (tn_diagnostic){.severity = TN_WARNING, .status = loss->status},
                  "another peer cannot be given the whole state: %s", loss->text);
    }
    return status;
}

static tn_status write_state(tn_online_match *match, tn_encoder *out) {
    tn_runtime *runtime = match->player->play.runtime;
    tn_match_timeline *timeline = &match->timeline;
    tn_go_to_tick(timeline, timeline->confirmed);
    tn_encode(out, (uint64_t)match->input_delay);
    tn_encode(out, tn_page_of(&timeline->ledger, timeline->confirmed)->arrived);
    tn_encode(out, runtime->game_state.seed);
    tn_encode(out, tn_hash(runtime));
    tn_encoder profile = {.allocator = match->allocator};
    tn_write_profile(runtime, &profile);
    tn_encode_block(out, profile.bytes.items, profile.bytes.count);
    tn_array_free(match->allocator, &profile.bytes);
    out->failed |= profile.failed;
    tn_encode_block(out, runtime->save_list.items, runtime->save_list.count);
    tn_encoder save = {.allocator = match->allocator};
    tn_loss loss = {0};
    tn_status status = tn_save_for_peer(match, &save, &loss);
    tn_encode_block(out, loss.text, strlen(loss.text));
    if (!status) tn_encode_bytes(out, save.bytes.items, save.bytes.count);
    tn_array_free(match->allocator, &save.bytes);
    return status;
}

void tn_welcome_guests(tn_online_match *match) {
    if (match->now - match->hosting.welcomed_at < least_between_welcomes) return;
    tn_encoder welcome = {.allocator = match->allocator};
    for (tn_peer *guest = match->peers; guest < match->peers + match->peer_count; guest++) {
        if (guest->stage != TN_GUEST_IS_ADMITTED) continue;
        if (!welcome.bytes.count) {
            match->hosting.welcomed_at = match->now;
            tn_encode(&welcome, 0);
            welcome.failed |= write_state(match, &welcome) != TN_OK;
        }
        guest->channel.out.queue.failed |= welcome.failed;
        if (welcome.failed) continue;
        welcome.bytes.items[0] = (uint8_t)(guest->player + 1);
        tn_write_message(&guest->channel, TN_WELCOME_MESSAGE, welcome.bytes.items, welcome.bytes.count);
        tn_write_ledger(&guest->channel, &match->timeline.ledger, match->timeline.confirmed);
        if (match->match.phase == TN_MATCH_ENDING)
            tn_write_pair(&guest->channel, TN_END_MESSAGE, (uint64_t)match->last_tick, 0);
        guest->stage = TN_GUEST_IS_CATCHING_UP;
        guest->agreed = guest->first_tick = match->timeline.confirmed;
        guest->most_backlog = tn_backlog(&guest->channel) + MOST_BACKLOG;
    }
    tn_array_free(match->allocator, &welcome.bytes);
}

static bool drop_print(void *user, const void *bytes, size_t size) {
    (void)user;
    (void)bytes;
    (void)size;
    return true;
}

typedef struct loading {
    tn_loss loss;
    tn_log log;
} loading;

static void hear_load(void *user, const tn_diagnostic *diagnostic) {
    loading *load = user;
    if (diagnostic->status == TN_SEQUENCE_LOST) note_loss(&load->loss, diagnostic);
    tn_send_diagnostic(load->log, diagnostic);
}

// A guest whose load has not given the host's state would differ at once, so it does not come in.
static tn_status load_state(tn_online_match *match, tn_decoder save, uint64_t hash, tn_decoder hosts_loss) {
    tn_player *player = match->player;
    loading load = {.log = player->desc.setup.log};
    player->driver.log = (tn_log){hear_load, &load};
    tn_status status = tn_load(player->play.runtime,
                               &(tn_load_desc){"the host's state", save.at, (size_t)(save.end - save.at), false});
    player->driver.log = (tn_log){0};
    if (status || tn_hash(player->play.runtime) == hash) return status;

    if (hosts_loss.at != hosts_loss.end) {
        size_t size = (size_t)(hosts_loss.end - hosts_loss.at);
        (void)snprintf(load.loss.text, sizeof load.loss.text, "%.*s",
                       (int)(size < sizeof load.loss.text ? size : sizeof load.loss.text - 1),
                       (const char *)hosts_loss.at);
    }
    tn_buffer cause = {.allocator = match->allocator};
    tn_put_as_text(&cause, *load.loss.text ? load.loss.text : "`tenet verify` may find what it leaves out");
    tn_fail(match->log, TN_REFUSED, "this peer cannot join, since a save does not hold all of the host's game: %s",
            tn_buffer_text(&cause));
    (void)tn_buffer_finish(&cause);
    return TN_REFUSED;
}

// A game that has not begun is not loaded, so that it plays, and is recorded, from its content.
static tn_status take_state(tn_online_match *match, tn_decoder *welcome) {
    tn_player *player = match->player;
    tn_runtime *runtime = player->play.runtime;
    uint64_t seed = tn_decode(welcome);
    uint64_t hash = tn_decode(welcome);
    tn_profile_reading profile = {.bytes = tn_decode_block(welcome), .path = "the host's profile"};
    tn_decoder list = tn_decode_block(welcome);
    tn_decoder hosts_loss = tn_decode_block(welcome);
    if (welcome->damaged) return TN_OK;

    (void)tn_flush_profile(player); // it has said what went wrong
    player->profile.is_the_players = player->profile.is_kept = false;
    bool was_recording = tn_is_recording(runtime);
    runtime->sharing.is_acting = true;
    player->driver.print = (tn_output){drop_print, NULL}; // top levels, which a load runs again
    runtime->game_state.seed = seed;
    tn_reset_profile(runtime);
    tn_status status = tn_read_profile(runtime, &profile);
    if (!status && (tn_player_tick(player) || runtime->was_replaced || tn_hash(runtime) != hash))
        status = load_state(match, *welcome, hash, hosts_loss);
    if (!status) status = tn_push_save_list(runtime, list.at, (size_t)(list.end - list.at));
    if (!status && was_recording) status = tn_start_recording(runtime);
    player->driver.print = (tn_output){0};
    runtime->sharing.is_acting = false;
    return status;
}

bool tn_take_welcome(tn_online_match *match, tn_decoder welcome) {
    int most = tn_describe_game(match->player->play.knowledge).players;
    int player = (int)tn_decode_below(&welcome, (uint64_t)most + 1) - 1;
    match->visiting.hosts_delay = (int)tn_decode_below(&welcome, TN_MOST_INPUT_DELAY + 1);
    uint32_t seated = tn_decode_below(&welcome, 1U << most);
    if (welcome.damaged || player == 0 || (player < 0) != match->spectates) return false;
    tn_status status = take_state(match, &welcome);
    if (welcome.damaged) return false;
    tn_start_timeline(&match->timeline, seated);
    int64_t tick = match->timeline.confirmed;
    match->timeline.hosts_reach = tick;
    if (!status && tick > match->last_tick) {
        status = tn_fail(match->log, TN_REFUSED,
                         "the match is at tick %" PRId64 ", so it is too late to stop at tick %" PRId64, tick,
                         match->last_tick);
    }
    match->clock = (double)tick;
    match->match.player = player;
    match->visiting.has_state = true;
    if (status) tn_end_match(match, status);
    return true;
}
