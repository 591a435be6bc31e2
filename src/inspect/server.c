// The HTTP server: who may ask, and which function answers.
#include "inspector.h"

#include "base/number.h"
#include "frame/state/runtime.h"
#include "page_files.h"

#include <arpa/inet.h>
#include <errno.h>
#include <math.h>
#include <microhttpd.h>
#include <sys/random.h>

enum { MOST_BODY_BYTES = 64 * 1024, MOST_CONNECTIONS = 64, IDLE_SECONDS = 10, LONGEST_SLEEP_MS = 1000 };

// ---- For the answers ----

const char *tn_asked(const tn_question *question, const char *key) {
    const char *value = MHD_lookup_connection_value(question->connection, MHD_GET_ARGUMENT_KIND, key);
    return value ? value : "";
}

bool tn_asked_number(const tn_question *question, const char *key, int64_t *number) {
    const char *text = tn_asked(question, key);
    *number = 0;
    return !*text || (tn_parse_integer(text, strlen(text), number) == TN_PARSED && *number >= 0);
}

int tn_decline(tn_question *question, int http_status, const char *message) {
    tn_buffer_clear(&question->out);
    question->json = (tn_json){.out = &question->out};
    tn_json_begin_object(&question->json, NULL);
    tn_json_string(&question->json, "error", message);
    tn_json_end_object(&question->json);
    return http_status;
}

// ---- Responses ----

// `allowed` lists the methods that the address takes, for a 405, and is otherwise NULL.
static enum MHD_Result respond(struct MHD_Connection *connection, int status, const char *type, const void *bytes,
                               size_t size, const char *allowed) {
    struct MHD_Response *response = MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY);
    if (!response) return MHD_NO;
    const char *const headers[][2] = {
        {"Content-Type", type},
        {"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
                                    "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
    };
    bool is_whole = !allowed || MHD_add_response_header(response, "Allow", allowed) == MHD_YES;
    for (size_t i = 0; i < TN_COUNT_OF(headers); i++) {
        is_whole &= MHD_add_response_header(response, headers[i][0], headers[i][1]) == MHD_YES;
    }
    enum MHD_Result result = is_whole ? MHD_queue_response(connection, (unsigned)status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, int status, const char *reason) {
    return respond(connection, status, "text/plain; charset=utf-8", reason, strlen(reason), NULL);
}

static enum MHD_Result refuse_method(struct MHD_Connection *connection, const char *allowed) {
    static const char reason[] = "This address does not take that method.\n";
    return respond(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "text/plain; charset=utf-8", reason, strlen(reason),
                   allowed);
}

static const char *type_of(const char *path) {
    const char *ending = strrchr(path, '.');
    if (strcmp(ending, ".js") == 0) return "text/javascript; charset=utf-8";
    if (strcmp(ending, ".svg") == 0) return "image/svg+xml";
    return strcmp(ending, ".css") == 0 ? "text/css; charset=utf-8" : "text/html; charset=utf-8";
}

static enum MHD_Result send_file(struct MHD_Connection *connection, const char *path) {
    for (size_t i = 0; i < TN_COUNT_OF(page_files); i++) {
        const tn_memory_file *file = &page_files[i];
        if (strcmp(file->path, *path ? path : "index.html") != 0) continue;
        return respond(connection, TN_HTTP_OK, type_of(file->path), file->bytes, file->size, NULL);
    }
    return refuse(connection, TN_HTTP_NOT_FOUND, "There is nothing at this address.\n");
}

static enum MHD_Result send_answer(tn_question *question, int (*answer)(tn_question *question)) {
    struct MHD_Connection *connection = question->connection;
    question->runtime = *question->inspector->desc.runtime;
    if (!question->runtime) return refuse(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "The game has not started.\n");
    question->knowledge = tn_reader(question->runtime, NULL)->knowledge;
    tn_buffer *out = &question->out;
    int status = answer(question);
    enum MHD_Result result =
        out->status ? refuse(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "Memory ran out.\n")
                    : respond(connection, status, "application/json", tn_buffer_text(out), out->text.count, NULL);
    (void)tn_buffer_finish(out);
    return result;
}

static enum MHD_Result route(tn_question *question, const char *method, const char *path) {
    const struct {
        const char *method, *path;
        int (*answer)(tn_question *question);
    } routes[] = {
        {"GET", "api/game", tn_answer_game},         {"GET", "api/entities", tn_answer_entities},
        {"GET", "api/entity", tn_answer_entity},     {"GET", "api/agent", tn_answer_agent},
        {"GET", "api/beings", tn_answer_beings},     {"GET", "api/being", tn_answer_being},
        {"GET", "api/source", tn_answer_source},     {"GET", "api/errors", tn_answer_errors},
        {"GET", "api/schedule", tn_answer_schedule}, {"POST", "api/time", tn_answer_time},
        {"POST", "api/edit", tn_answer_edit},
    };
    size_t at = 0;
    while (at < TN_COUNT_OF(routes) && strcmp(routes[at].path, path) != 0) at++;
    const char *taken = at < TN_COUNT_OF(routes) ? routes[at].method : "GET";
    if (strcmp(method, "HEAD") == 0) method = "GET"; // the server leaves the body out
    if (strcmp(method, taken) != 0)
        return refuse_method(question->connection, strcmp(taken, "GET") == 0 ? "GET, HEAD" : taken);
    return at < TN_COUNT_OF(routes) ? send_answer(question, routes[at].answer) : send_file(question->connection, path);
}

// ---- Guards ----

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

// Any other name may be a stranger's, pointed at this machine. Any port will do, since a tunnel may change it.
static bool is_loopback(const char *host) {
    size_t length = strcspn(host, ":");
    const char *port = host + length + (host[length] == ':');
    return length == strlen("localhost") && !port[strspn(port, "0123456789")] &&
           (strncmp(host, "127.0.0.1", length) == 0 || strncmp(host, "localhost", length) == 0);
}

// It takes as long for a near miss as for a far one.
static bool has_token(const tn_inspector *inspector, const char *path) {
    if (strlen(path) < TN_TOKEN_LENGTH + 2 || path[0] != '/' || path[TN_TOKEN_LENGTH + 1] != '/') return false;
    int difference = 0;
    for (int i = 0; i < TN_TOKEN_LENGTH; i++) difference |= path[i + 1] ^ inspector->token[i];
    return difference == 0;
}

// NULL for a request that may go on.
static const char *reason_to_forbid(const tn_inspector *inspector, struct MHD_Connection *connection,
                                    const char *path) {
    static const char scheme[] = "http://";
    const char *host = header(connection, "Host");
    const char *origin = header(connection, "Origin");
    if (!host || !is_loopback(host)) return "The Host is not the loopback address.\n";
    if (origin && (strncmp(origin, scheme, strlen(scheme)) != 0 || strcmp(origin + strlen(scheme), host) != 0)) {
        return "The Origin is not this page.\n";
    }
    return has_token(inspector, path) ? NULL : "Open the whole address that the game printed.\n";
}

static enum MHD_Result begin_request(tn_inspector *inspector, struct MHD_Connection *connection, const char *path,
                                     void **state) {
    const char *reason = reason_to_forbid(inspector, connection, path);
    if (reason) return refuse(connection, MHD_HTTP_FORBIDDEN, reason);
    if (header(connection, "Transfer-Encoding")) {
        return refuse(connection, MHD_HTTP_LENGTH_REQUIRED, "A request must give its Content-Length.\n");
    }
    const char *length = header(connection, "Content-Length");
    int64_t size = 0;
    if (length && (tn_parse_integer(length, strlen(length), &size) != TN_PARSED || size > MOST_BODY_BYTES)) {
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "A request may hold at most 65536 bytes.\n");
    }
    tn_buffer *body = tn_allocate(&inspector->desc.allocator, sizeof *body);
    if (body) body->allocator = &inspector->desc.allocator;
    *state = body;
    return body ? MHD_YES : MHD_NO;
}

// The server calls this for a request's headers, for each piece of its body, and once more at its end.
static enum MHD_Result hear_request(void *user, struct MHD_Connection *connection, const char *path, const char *method,
                                    const char *version, const char *piece, size_t *piece_size, void **state) {
    (void)version;
    tn_inspector *inspector = user;
    tn_buffer *body = *state;
    if (!body) return begin_request(inspector, connection, path, state);
    if (*piece_size) {
        tn_put_bytes(body, piece, *piece_size);
        *piece_size = 0;
        return body->status ? MHD_NO : MHD_YES;
    }
    tn_question question = {.inspector = inspector,
                            .connection = connection,
                            .body = tn_buffer_text(body),
                            .out.allocator = &inspector->desc.allocator,
                            .json.out = &question.out};
    if (strlen(question.body) != body->text.count)
        return refuse(connection, TN_HTTP_BAD_REQUEST, "This is not text.\n");
    return route(&question, method, path + TN_TOKEN_LENGTH + 2);
}

static void end_request(void *user, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode reason) {
    (void)connection;
    (void)reason;
    tn_inspector *inspector = user;
    if (*state) (void)tn_buffer_finish(*state);
    if (*state) tn_release(&inspector->desc.allocator, *state, sizeof(tn_buffer));
    *state = NULL;
}

// ---- Starting and stopping ----

static tn_status listen_on_loopback(tn_inspector *inspector) {
    const tn_inspector_desc *desc = &inspector->desc;
    unsigned char chance[TN_TOKEN_LENGTH / 2];
    if (getentropy(chance, sizeof chance) != 0) {
        return tn_fail(&desc->log, TN_HOST_FAILURE, "cannot make a token for the inspector: %s", strerror(errno));
    }
    for (size_t i = 0; i < sizeof chance; i++) (void)snprintf(inspector->token + 2 * i, 3, "%02x", chance[i]);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)desc->port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    inspector->server = MHD_start_daemon(MHD_USE_AUTO, (uint16_t)desc->port, NULL, NULL, hear_request, inspector,
                                         MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED, end_request,
                                         inspector, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!inspector->server) {
        return tn_fail(&desc->log, TN_HOST_FAILURE, "the inspector cannot listen on port %d: %s", desc->port,
                       strerror(errno));
    }
    inspector->port = MHD_get_daemon_info(inspector->server, MHD_DAEMON_INFO_BIND_PORT)->port;
    (void)snprintf(inspector->address, sizeof inspector->address, "http://127.0.0.1:%d/%s/", inspector->port,
                   inspector->token);
    return TN_OK;
}

tn_inspector *tn_inspector_new(const tn_inspector_desc *desc) {
    if (!desc) return NULL;
    if (!desc->runtime || desc->port < 0 || desc->port > UINT16_MAX) {
        tn_fail(&desc->log, TN_BAD_ARGUMENT, "an inspector needs a runtime, and a port from 0 to %d", UINT16_MAX);
        return NULL;
    }
    tn_inspector *inspector = tn_allocate(&desc->allocator, sizeof *inspector);
    if (inspector) {
        inspector->desc = *desc;
        inspector->names.allocator = &inspector->desc.allocator;
        inspector->stand_in = (tn_stand_in){.content = desc->content, .allocator = &inspector->desc.allocator};
        tn_editor_desc own = {.runtime = desc->runtime, .content = desc->content, .allocator = desc->allocator};
        if (!desc->editor) inspector->desc.editor = inspector->own_editor = tn_editor_new(&own);
    }
    if (!inspector || !inspector->desc.editor) {
        tn_fail(&desc->log, TN_OUT_OF_MEMORY, "memory ran out while the inspector was started");
    } else if (listen_on_loopback(inspector) == TN_OK) {
        return inspector;
    }
    tn_inspector_free(inspector);
    return NULL;
}

void tn_inspector_free(tn_inspector *inspector) {
    if (!inspector) return;
    tn_allocator allocator = inspector->desc.allocator;
    if (inspector->server) MHD_stop_daemon(inspector->server);
    tn_editor_free(inspector->own_editor);
    tn_knowledge_free(inspector->stand_in.baked);
    tn_array_free(&allocator, &inspector->costs);
    tn_map_free(&allocator, &inspector->costs_by_name);
    tn_arena_free(&inspector->names);
    tn_release(&allocator, inspector, sizeof *inspector);
}

const char *tn_inspector_address(const tn_inspector *inspector) {
    return inspector ? inspector->address : "";
}

void tn_poll_inspector(tn_inspector *inspector, double idle_seconds) {
    int32_t wait = idle_seconds > 0 ? (int32_t)fmin(ceil(idle_seconds * 1000), LONGEST_SLEEP_MS) : 0;
    if (!inspector) return;
    tn_date_diagnostics(inspector);
    // A stand-in is baked as soon as a game starts or reloads, while the files are still those that it read.
    const tn_runtime *runtime = *inspector->desc.runtime;
    if (runtime && runtime->knowledge != inspector->stand_in.running)
        (void)tn_mapped_knowledge(&inspector->stand_in, runtime, tn_log_nowhere());
    (void)MHD_run_wait(inspector->server, wait);
}
