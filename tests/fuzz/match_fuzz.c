// What one peer of a match can say to the other: packets, and bytes in its stream of messages.
//
// The first byte says who speaks, and after how many frames. Each piece that follows is a byte for its size, with the
// top bit set for a packet, and then its bytes. A frame passes between pieces.
#include "fuzz.h"

#include "online/match.h"
#include "online/network.h"

enum { HOST, GUEST, IS_PACKET = 0x80, FRAMES_TO_BE_DROPPED = 16 };

typedef struct pair {
    network net;
    tn_play *plays[2];
    tn_match *matches[2];
    int errors[2];
} pair;

static void count_errors(void *user, const tn_diagnostic *diagnostic) {
    *(int *)user += diagnostic->severity == TN_ERROR;
}

static int keep_nothing(void *user, const char *path, const void *bytes, size_t size) {
    (void)user;
    (void)path;
    (void)bytes;
    (void)size;
    return 0;
}

static void open_peer(pair *both, int which) {
    static tn_knowledge *knowledge;
    if (!knowledge) knowledge = tn_bake(&(tn_bake_desc){.paths = (const char *[]){MATCH_GAME}, .path_count = 1});
    require(knowledge, "the game bakes");
    tn_file_system files = tn_disk();
    files.write = keep_nothing; // a desync's report
    both->plays[which] = tn_play_new(&(tn_play_desc){.setup.knowledge = knowledge,
                                                     .scripts.most_bytes = 1 << 20,
                                                     .ignore_saves = true,
                                                     .log = {count_errors, &both->errors[which]},
                                                     .file_system = files});
    both->matches[which] =
        tn_match_new(both->plays[which], &(tn_match_desc){.transport = transport_on(&both->net),
                                                          .host = which == HOST ? "here" : NULL,
                                                          .join = which == GUEST ? both->matches[HOST]->invite : NULL});
    require(both->matches[which], "a match starts");
}

static void play_frames(pair *both, int count, double seconds) {
    for (int i = 0; i < count; i++) {
        both->net.now += seconds;
        tn_play_frame(both->plays[GUEST], seconds);
        tn_play_frame(both->plays[HOST], seconds);
    }
}

static void say(pair *both, int speaker, bool is_packet, const uint8_t *bytes, size_t size) {
    tn_online_match *match = (tn_online_match *)both->matches[speaker];
    if (is_packet) {
        if (size) deliver(&both->net, speaker, !speaker, bytes, size);
    } else if (match->peer_count) {
        tn_encode_bytes(&match->peers->channel.out.queue, bytes, size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!size) return 0;
    pair both = {0};
    open_peer(&both, HOST);
    open_peer(&both, GUEST);
    int speaker = bytes[0] & 1;
    play_frames(&both, bytes[0] >> 1 & 7, 0.1);
    for (size_t at = 1, length, pieces = 0; at < size && pieces < 32; at += 1 + length, pieces++) {
        length = bytes[at] % IS_PACKET < size - at ? bytes[at] % IS_PACKET : size - at - 1;
        say(&both, speaker, bytes[at] & IS_PACKET, bytes + at + 1, length);
        play_frames(&both, 1, 0.1);
    }
    play_frames(&both, FRAMES_TO_BE_DROPPED, 0.5);
    int64_t tick = both.matches[HOST]->confirmed_tick;
    play_frames(&both, FRAMES_TO_BE_DROPPED, 0.5);
    require(!both.errors[HOST] && both.matches[HOST]->confirmed_tick > tick,
            "whatever a guest does, the host plays on");
    require(tn_is_playing(both.plays[GUEST]) || both.errors[GUEST] || speaker == HOST, "a guest that ends says why");
    for (int which = HOST; which <= GUEST; which++) {
        tn_match_free(both.matches[which]);
        tn_play_free(both.plays[which]);
    }
    return 0;
}
