// Baking a few files, and saying what should come of it.
//
// A trial's files are one text, in which a line "== PATH" starts each. The bake is given each folder and loose file in
// the order in which they first appear. A folder with no tenet.yaml gets one that names it, and a path that starts with
// "./" is written but not given.
#ifndef TESTS_BAKE_TRIAL_H
#define TESTS_BAKE_TRIAL_H

#include "support/scratch.h"

#include <tenet/bake.h>

typedef struct trial {
    tn_knowledge *knowledge; // NULL after an error
    heard said;
} trial;

// Writes the files into a new folder inside the working one, and bakes them with `desc`, whose paths and log it sets.
// What bakes is also written as a pack, which must load and show the same content, and baked again with a source map.
// End the trial with end_trial.
trial *try_with(const char *files, tn_bake_desc desc);
#define try_files(files) try_with(files, (tn_bake_desc){0})
// The same for one file in memory, which may hold any bytes.
trial *try_bytes(const char *path, const void *bytes, size_t size);
void end_trial(trial *tried);

// The flattened document, which the test frees.
char *shown_by(const tn_knowledge *knowledge);

// `expected` has a line for each value: "BEING.Aspect.field = JSON", where a placement is "SCENE/NAME". A whole aspect
// may be given as "BEING.Aspect = JSON", and one that is absent as "BEING.Aspect = none".
#define assert_values(tried, expected) check_values(tried, expected, __FILE__, __LINE__)
void check_values(const trial *tried, const char *expected, const char *file, int line);

// `expected` has a line for each diagnostic, in order: "FILE:LINE error|warning CODE: WORDS". The message must hold the
// words, and " ... " among them stands for any text.
#define assert_said(tried, expected) check_said(tried, expected, __FILE__, __LINE__)
void check_said(const trial *tried, const char *expected, const char *file, int line);

// A whole trial. The first two expect no diagnostic, and no Knowledge.
#define assert_bakes(files, values) check_trial(files, "", values, __FILE__, __LINE__)
#define assert_refused(files, said) check_trial(files, said, NULL, __FILE__, __LINE__)
#define assert_warned(files, said, values) check_trial(files, said, values, __FILE__, __LINE__)
void check_trial(const char *files, const char *said, const char *values, const char *file, int line);

#endif
