// "Did you mean": the known name that lies nearest to a mistyped one.
#ifndef TN_BASE_SUGGEST_H
#define TN_BASE_SUGGEST_H

#include <tenet/base.h>

// Set `typed`, offer each known name to tn_consider, then add tn_suggestion_text to the message.
typedef struct tn_suggestion {
    const char *typed;
    const char *nearest; // NULL until a name is near enough
    int slips;
    char text[160];
} tn_suggestion;

// `candidate` must outlive the suggestion. The order of the offers does not change the result.
void tn_consider(tn_suggestion *suggestion, const char *candidate);
// "; did you mean 'max'?", or "" when nothing was near.
const char *tn_suggestion_text(tn_suggestion *suggestion);

// How many letters were added, dropped, changed or swapped between two names, ignoring the case of ASCII letters.
// Any count above `most` is given as `most + 1`.
int tn_slips_between(const char *one, const char *other, int most);

static inline char tn_fold_case(char character) {
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

#endif
