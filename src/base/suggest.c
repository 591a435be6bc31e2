// "Did you mean", by edit distance with swaps.
#include "suggest.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 127 };

static int smaller(int one, int other) {
    return one < other ? one : other;
}

static bool same_letter(char one, char other) {
    return tn_fold_case(one) == tn_fold_case(other);
}

int tn_slips_between(const char *one, const char *other, int most) {
    size_t height = strlen(one);
    size_t width = strlen(other);
    if (height > LONGEST_NAME || width > LONGEST_NAME || abs((int)height - (int)width) > most) return most + 1;

    // Only three rows of the table are needed at a time.
    int rows[3][LONGEST_NAME + 1];
    for (size_t x = 0; x <= width; x++) rows[0][x] = (int)x;
    for (size_t y = 1; y <= height; y++) {
        int *row = rows[y % 3];
        const int *above = rows[(y + 2) % 3];
        const int *two_above = rows[(y + 1) % 3];
        int least = row[0] = (int)y;
        for (size_t x = 1; x <= width; x++) {
            row[x] = smaller(smaller(above[x], row[x - 1]) + 1, above[x - 1] + !same_letter(one[y - 1], other[x - 1]));
            if (y > 1 && x > 1 && same_letter(one[y - 1], other[x - 2]) && same_letter(one[y - 2], other[x - 1])) {
                row[x] = smaller(row[x], two_above[x - 2] + 1);
            }
            least = smaller(least, row[x]);
        }
        if (least > most) return most + 1;
    }
    return smaller(rows[height % 3][width], most + 1);
}

void tn_consider(tn_suggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->typed);
    int most = suggestion->nearest ? suggestion->slips : 1 + (length > 4) + (length > 9);
    int slips = tn_slips_between(suggestion->typed, candidate, most);
    if (slips > most) return;
    if (suggestion->nearest && slips == suggestion->slips && strcmp(candidate, suggestion->nearest) >= 0) return;
    suggestion->nearest = candidate;
    suggestion->slips = slips;
}

const char *tn_suggestion_text(tn_suggestion *suggestion) {
    if (!suggestion->nearest) return "";
    (void)snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", suggestion->nearest);
    return suggestion->text;
}
