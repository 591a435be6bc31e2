// What peers say to each other. Numbers are a tn_encoder's, and each packet starts with a byte for its kind.
//
//     hello      the token, the protocol, Tenet's version, the content's hash, the tick rate, whether it spectates
//     farewell   a reason
//     stream     a piece of a channel's stream of messages; see channel.h
//
// A guest repeats its hello until the host answers with one of the others. The hello's first two parts, and the
// farewell, must stay as they are in every protocol, so that another version can be told so.
#ifndef TN_ONLINE_PROTOCOL_H
#define TN_ONLINE_PROTOCOL_H

#include "knowledge/encoder.h"

#include <tenet/online.h>

enum { TN_PROTOCOL = 1, TN_TOKEN_BYTES = 16, TN_SILENT_SECONDS = 5 };

enum { TN_HELLO_PACKET = 1, TN_FAREWELL_PACKET, TN_STREAM_PACKET };

typedef enum tn_farewell_reason {
    TN_HAS_LEFT, // the one reason that a guest may give
    TN_WRONG_TOKEN,
    TN_OTHER_VERSION,
    TN_OTHER_CONTENT,
    TN_OTHER_TICK_RATE,
    TN_GAME_IS_FULL,
    TN_TOO_MANY_GUESTS,
    TN_MATCH_HAS_ENDED,
    TN_WAS_SILENT,
    TN_FELL_BEHIND,
    TN_SPOKE_NONSENSE,
    TN_FAREWELL_COUNT
} tn_farewell_reason;

// A message is a byte for its kind and then, unless it is idle input, a block. Input names no tick, since each player's
// comes in order. A guest's names no player either: it is sent as player 0's, and the host passes it on as the guest's.
typedef enum tn_message_kind {
    TN_IDLE_MESSAGE,                    // plus a player, for whom nothing changed in a tick
    TN_INPUT_MESSAGE = TN_MOST_PLAYERS, // plus a player; a record, as in controls.h

    // From the host. All but the welcome and the verdict are a tick and one more number.
    TN_WELCOME_MESSAGE = 2 * TN_MOST_PLAYERS, // see admission.c
    TN_JOIN_MESSAGE,                          // the tick of a player's first input, and the player
    TN_LEAVE_MESSAGE,                         // the tick after their last, and the player
    TN_SEAT_MESSAGE,                          // the join at this tick is the receiver's
    TN_HASH_MESSAGE,                          // a confirmed tick, and its hash
    TN_END_MESSAGE,                           // the host's last tick
    TN_DOUBT_MESSAGE,                         // the one hash of a check differs, so it wants those before
    TN_VERDICT_MESSAGE,                       // nothing, or the first tick that differs, its tn_stop and its save

    // From a guest.
    TN_READY_MESSAGE,  // it has caught up, and can join
    TN_AGREED_MESSAGE, // a tick whose hash it shares
    TN_CHECK_MESSAGE,  // it has stopped: the last tick's tn_stop, a tick, and the hash of that and of each that follows

    TN_REACHED_MESSAGE // from the host: a tick that it has confirmed, and 0
} tn_message_kind;

#endif
