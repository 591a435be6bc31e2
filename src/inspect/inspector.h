// The inspector from the inside: what it has heard, and the questions that it answers.
#ifndef TN_INSPECT_INSPECTOR_H
#define TN_INSPECT_INSPECTOR_H

#include "base/arena.h"
#include "base/json.h"
#include "base/map.h"
#include "edit/sources.h"

#include <tenet/inspect.h>

enum { TN_TOKEN_LENGTH = 32, TN_KEPT_DIAGNOSTICS = 100, TN_PAGE_LENGTH = 50, TN_LONGEST_LINE = 400 };

enum { TN_HTTP_OK = 200, TN_HTTP_BAD_REQUEST = 400, TN_HTTP_NOT_FOUND = 404, TN_HTTP_REFUSED_EDIT = 422 };

typedef struct tn_heard_diagnostic {
    tn_severity severity;
    tn_status status;
    int line;
    int64_t tick, repeats;
    char file[256], message[TN_MESSAGE_SIZE];
    char source_line[TN_LONGEST_LINE + 1]; // a refused reload's is in no file of the running game
} tn_heard_diagnostic;

// What one system, bridge or part of a step takes.
typedef struct tn_cost {
    const char *world, *name;
    int64_t tick;
    uint64_t in_tick; // nanoseconds, over all its shares
    double average;
} tn_cost;

struct tn_inspector {
    tn_inspector_desc desc;
    tn_editor *own_editor;
    tn_stand_in stand_in;
    struct MHD_Daemon *server;
    int port;
    char token[TN_TOKEN_LENGTH + 1];
    char address[80];

    tn_heard_diagnostic heard[TN_KEPT_DIAGNOSTICS]; // a ring
    int64_t heard_count;
    bool has_undated;
    TN_ARRAY(tn_cost) costs;
    tn_map costs_by_name; // 1 + an index
    tn_arena names;
};

// One request that has passed the guards.
typedef struct tn_question {
    tn_inspector *inspector;
    tn_runtime *runtime;
    const tn_knowledge *knowledge;
    struct MHD_Connection *connection;
    const char *body;
    tn_buffer out;
    tn_json json; // writes to `out`
} tn_question;

// A parameter of the address; "" when it is absent.
const char *tn_asked(const tn_question *question, const char *key);
// False when it is no whole number from 0 up. One that is absent is 0.
bool tn_asked_number(const tn_question *question, const char *key, int64_t *number);
// Makes the answer {"error": message}, and returns `http_status`.
int tn_decline(tn_question *question, int http_status, const char *message);

// Finds the entity whose handle is the parameter `id`, and gives its world's writer. NULL when it is gone.
tn_step *tn_asked_entity(const tn_question *question, tn_entity *entity);

// Each writes one value to `json`, and returns an HTTP status.
int tn_answer_game(tn_question *question);
int tn_answer_time(tn_question *question);
int tn_answer_edit(tn_question *question);
int tn_answer_entities(tn_question *question);
int tn_answer_entity(tn_question *question);
int tn_answer_agent(tn_question *question);
int tn_answer_beings(tn_question *question);
int tn_answer_being(tn_question *question);
int tn_answer_source(tn_question *question);
int tn_answer_schedule(tn_question *question);
int tn_answer_errors(tn_question *question);

// Gives the present tick to what was heard since the last call. The runtime must be whole.
void tn_date_diagnostics(tn_inspector *inspector);

#endif
