// The invite: the host's address, a slash, and the token in hexadecimal.
#include "match.h"

#include "base/system.h"

static const char digits[] = "0123456789abcdef";
enum { TOKEN_DIGITS = 2 * TN_TOKEN_BYTES };

bool tn_make_invite(tn_online_match *match) {
    if (!tn_fill_with_entropy(match->token, sizeof match->token))
        return !tn_fail(match->log, TN_HOST_FAILURE, "the system gave no random bytes for the match's token");
    match->invite[TN_ADDRESS_SIZE - 1] = '\0';
    char *at = match->invite + strlen(match->invite);
    *at++ = '/';
    for (int i = 0; i < TN_TOKEN_BYTES; i++) {
        *at++ = digits[match->token[i] >> 4];
        *at++ = digits[match->token[i] & 15];
    }
    *at = '\0';
    return true;
}

// An invite is pasted, so it may come with spaces round it, or with the word that it was printed after.
bool tn_read_invite(tn_online_match *match, const char *invite, char address[TN_ADDRESS_SIZE]) {
    static const char spaces[] = " \t\r\n";
    static const char label[] = "invite: ";
    invite += strspn(invite, spaces);
    if (strncmp(invite, label, strlen(label)) == 0) invite += strlen(label);
    const char *slash = strrchr(invite, '/');
    if (!slash || slash == invite || slash - invite >= TN_ADDRESS_SIZE) {
        return !tn_fail(match->log, TN_BAD_ARGUMENT,
                        "an invite is ADDRESS:PORT/TOKEN, as the host gives it, and not '%.300s'", invite);
    }
    const char *token = slash + 1;
    const char *rest = token + strspn(token, "0123456789abcdefABCDEF");
    if (rest - token != TOKEN_DIGITS || rest[strspn(rest, spaces)]) {
        return !tn_fail(match->log, TN_REFUSED,
                        "the invite's token is wrong: it must be the host's %d hexadecimal digits", TOKEN_DIGITS);
    }
    for (int i = 0; i < TOKEN_DIGITS; i++) {
        int value = (int)(strchr(digits, token[i] | ('a' - 'A')) - digits);
        match->token[i / 2] = (uint8_t)(match->token[i / 2] << 4 | value);
    }
    (void)snprintf(address, TN_ADDRESS_SIZE, "%.*s", (int)(slash - invite), invite);
    (void)snprintf(match->invite, sizeof match->invite, "%.*s", (int)(rest - invite), invite);
    return true;
}
