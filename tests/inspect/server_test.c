// The inspector's server, through sockets on the loopback address. The page is tested in tests/page.
#include "support/scratch.h"

#include "base/memory.h"

#include <tenet/history.h>
#include <tenet/inspect.h>

#include <arpa/inet.h>
#include <stdlib.h>
#include <unistd.h>

#define HOST "Host: 127.0.0.1\r\n"

typedef struct served {
    tn_bake_desc content;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_inspector *inspector;
    ledger account;
    heard diagnostics;
    int port;
    const char *path; // the token between slashes
    char response[8192];
} served;

static const char text[] = "beings:\n  bat:\n    Health: {max: 5}\n"
                           "scenes: {cave: {one: {$being: bat}, two: {$being: none, Likes: {whom: one}}}}\n"
                           "aspects: {Likes: {whom: link}}\n";
static const tn_memory_file file = {"cave.yaml", text, sizeof text - 1};

static served *serve(tn_bake_desc content) {
    served *game = calloc(1, sizeof *game);
    assert_non_null(game);
    game->content = content;
    game->knowledge = tn_bake(&game->content);
    game->runtime = tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = game->knowledge}));
    game->inspector = tn_inspector_new(&(tn_inspector_desc){.runtime = &game->runtime,
                                                            .content = &game->content,
                                                            .allocator = allocator_with(&game->account),
                                                            .log = log_into(&game->diagnostics)});
    assert_contains(tn_inspector_address(game->inspector), "http://127.0.0.1:");
    char *path = NULL;
    game->port = (int)strtol(tn_inspector_address(game->inspector) + strlen("http://127.0.0.1:"), &path, 10);
    game->path = path;
    return game;
}

static int start(void **state) {
    *state = serve((tn_bake_desc){.files = &file, .file_count = 1});
    return 0;
}

static int stop(void **state) {
    served *game = *state;
    tn_runtime_free(game->runtime);
    tn_inspector_free(game->inspector);
    tn_knowledge_free(game->knowledge);
    assert_int_equal(game->account.live_bytes, 0);
    free(game);
    return 0;
}

static int send_text(const served *game, const char *request) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)game->port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(client, (const struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(send(client, request, strlen(request), MSG_NOSIGNAL), strlen(request));
    return client;
}

// Polls until the server closes the connection, and gives the status of its answer.
static int status_from(served *game, int client) {
    size_t size = 0;
    for (ssize_t got = -1, polls = 0; got != 0 && polls < 1000; polls++) {
        tn_poll_inspector(game->inspector, size ? 0 : 0.01);
        got = recv(client, game->response + size, sizeof game->response - 1 - size, MSG_DONTWAIT);
        if (got > 0) size += (size_t)got;
    }
    close(client);
    game->response[size] = '\0';
    return size ? (int)strtol(game->response + strlen("HTTP/1.1 "), NULL, 10) : 0;
}

static int ask(served *game, const char *method, const char *path, const char *headers, const char *body) {
    char request[1024];
    char length[64] = "";
    if (body) (void)snprintf(length, sizeof length, "Content-Length: %zu\r\n", strlen(body));
    (void)snprintf(request, sizeof request, "%s %s%s HTTP/1.1\r\nConnection: close\r\n%s%s\r\n%s", method,
                   *path == '/' ? "" : game->path, path, headers, length, body ? body : "");
    return status_from(game, send_text(game, request));
}

TEST(only_the_page_itself_may_ask) {
    served *game = *cmocka_state;
    assert_int_equal(ask(game, "GET", "", HOST, NULL), 200);
    assert_contains(game->response, "default-src 'none'");
    assert_int_equal(ask(game, "GET", "", "Host: localhost:9\r\nOrigin: http://localhost:9\r\n", NULL), 200);
    assert_int_equal(ask(game, "GET", "/", HOST, NULL), 403);
    assert_int_equal(ask(game, "GET", "/00000000000000000000000000000000/", HOST, NULL), 403);
    static const char *const strangers[] = {"Host: localhost.invalid\r\n", "Host: 127.0.0.1:1.invalid\r\n",
                                            HOST "Origin: null\r\n", HOST "Origin: http://127.0.0.1:9\r\n"};
    for (size_t i = 0; i < TN_COUNT_OF(strangers); i++) {
        assert_int_equal(ask(game, "POST", "api/edit", strangers[i], "delete one"), 403);
    }
    assert_true(tn_find_entity(tn_reader(game->runtime, NULL), "one").bits);
}

TEST(a_bad_request_gets_a_4xx) {
    served *game = *cmocka_state;
    assert_int_equal(ask(game, "POST", "api/edit", HOST "Content-Length: 65537\r\n", NULL), 413);
    assert_int_equal(ask(game, "POST", "api/edit", HOST "Content-Length: many\r\n", NULL), 400);
    assert_int_equal(ask(game, "POST", "api/edit", HOST "Transfer-Encoding: chunked\r\n", NULL), 411);
    assert_int_equal(ask(game, "GET", "api/edit", HOST, NULL), 405);
    assert_contains(game->response, "Allow: POST\r\n");
    assert_int_equal(ask(game, "POST", "api/game", HOST, ""), 405);
    assert_contains(game->response, "Allow: GET, HEAD\r\n");
    assert_int_equal(ask(game, "GET", "api/entities?first=-1", HOST, NULL), 400);
    assert_int_equal(ask(game, "GET", "api/entity?id=12345", HOST, NULL), 404);
    assert_int_equal(ask(game, "GET", "api/source?file=CMakeCache.txt", HOST, NULL), 404);
    assert_int_equal(ask(game, "POST", "api/time", HOST, "rewind 7"), 400);
    assert_int_equal(ask(game, "POST", "api/edit", HOST, "set one Health.max lots"), 422);
    assert_contains(game->response, "Health.max takes a whole number, not 'lots'");
    assert_int_equal(status_from(game, send_text(game, "GET / HTTP/1.1\r\nno colon\r\n\r\n")), 400);
    assert_int_equal(status_from(game, send_text(game, "GET / PIGEON\r\n\r\n")), 400);
}

TEST(an_entity_lists_who_links_to_it) {
    served *game = *cmocka_state;
    char path[64];
    (void)snprintf(path, sizeof path, "api/entity?id=%llu",
                   (unsigned long long)tn_find_entity(tn_reader(game->runtime, NULL), "one").bits);
    assert_int_equal(ask(game, "GET", path, HOST, NULL), 200);
    assert_contains(game->response, "\"linked\": [{\"component\": \"Likes\", \"field\": \"whom\"");
    assert_contains(game->response, "\"two\"");
}

TEST(head_is_answered_as_get_with_no_body) {
    served *game = *cmocka_state;
    assert_int_equal(ask(game, "HEAD", "api/game", HOST, NULL), 200);
    assert_contains(game->response, "application/json");
    assert_string_equal(strstr(game->response, "\r\n\r\n"), "\r\n\r\n");
}

TEST(a_slow_client_holds_nobody_up) {
    served *game = *cmocka_state;
    char head[256];
    (void)snprintf(head, sizeof head,
                   "POST %sapi/edit HTTP/1.1\r\n" HOST "Connection: close\r\nContent-Length: 10\r\n\r\ndele",
                   game->path);
    int slow = send_text(game, head);
    int silent = send_text(game, "GET /");
    assert_int_equal(ask(game, "POST", "api/time", HOST, "step"), 200);
    assert_contains(game->response, "\"tick\": 1,");
    assert_int_equal(send(slow, "te one", 6, MSG_NOSIGNAL), 6);
    assert_int_equal(status_from(game, slow), 200);
    assert_false(tn_find_entity(tn_reader(game->runtime, NULL), "one").bits);
    close(silent);
}

TEST(it_tells_of_sources_and_errors) {
    served *game = *cmocka_state;
    assert_int_equal(ask(game, "GET", "api/being?name=bat", HOST, NULL), 200);
    assert_contains(game->response, "cave.yaml:3");
    assert_int_equal(ask(game, "GET", "api/source?file=cave.yaml&line=3", HOST, NULL), 200);
    assert_contains(game->response, "\"    Health: {max: 5}\"");
    tn_log log = tn_inspector_log(game->inspector);
    for (int i = 0; i < 2; i++)
        log.report(log.user, &(tn_diagnostic){.status = TN_SCRIPT_ERROR,
                                              .message = "oh \"no\"",
                                              .source_line = "oh()\nmore",
                                              .source_line_size = 4});
    assert_int_equal(game->diagnostics.errors, 2);
    assert_int_equal(ask(game, "GET", "api/errors", HOST, NULL), 200);
    assert_contains(game->response, "\"repeats\": 2");
    assert_contains(game->response, "\"source_line\": \"oh()\"");
    assert_contains(game->response, "\"oh \\\"no\\\"\"");
}

static const char *const on_disk[] = {"cave.yaml"};
static const char changed[] =
    "# Tougher.\n\nbeings:\n  bat:\n    Health: {max: 9}\nscenes: {cave: {one: {$being: bat}}}\n";

static void assert_shows(served *game, const char *why, const char *lines) {
    assert_int_equal(ask(game, "GET", "api/being?name=bat", HOST, NULL), 200);
    assert_contains(game->response, why);
    assert_int_equal(ask(game, "GET", "api/source?file=cave.yaml&line=1", HOST, NULL), 200);
    assert_contains(game->response, lines);
}

static void assert_shows_first_text(served *game) {
    assert_shows(game, "Health.max = 5\\n      cave.yaml:3  5", "[\"beings:\", \"  bat:\", \"    Health: {max: 5}\"");
}

static void follow_the_running_game(bool keep_sources) {
    put_scratch_file("cave.yaml", text);
    served *game = serve((tn_bake_desc){.paths = on_disk, .path_count = 1, .keep_sources = keep_sources});
    if (!keep_sources) tn_poll_inspector(game->inspector, 0);
    put_scratch_file("cave.yaml", changed);
    assert_shows_first_text(game);

    put_scratch_file("cave.yaml", "beings: [");
    game->content.log = log_into(&game->diagnostics);
    assert_null(tn_bake(&game->content));
    assert_shows_first_text(game);

    put_scratch_file("cave.yaml", changed);
    tn_knowledge *newer = tn_bake(&game->content);
    tn_setup *refused = tn_setup_new(&(tn_setup_desc){.knowledge = newer, .log = game->content.log});
    tn_add_system(refused, &(tn_system_desc){0});
    assert_int_not_equal(tn_reload(&game->runtime, refused), TN_OK);
    assert_shows_first_text(game);

    assert_int_equal(tn_reload(&game->runtime, tn_setup_new(&(tn_setup_desc){.knowledge = newer})), TN_OK);
    tn_knowledge_free(game->knowledge);
    game->knowledge = newer;
    assert_shows(game, "Health.max = 9\\n      cave.yaml:5  9", "[\"# Tougher.\", \"\", \"beings:\"");
    stop((void **)&game);
}

TEST(sources_are_those_of_the_running_game) {
    follow_the_running_game(true);
}

TEST(so_they_are_for_a_program_that_gives_only_a_descriptor) {
    follow_the_running_game(false);
}

TEST(files_that_changed_before_the_first_poll_lend_no_lines_to_a_value) {
    put_scratch_file("cave.yaml", text);
    served *game = serve((tn_bake_desc){.paths = on_disk, .path_count = 1});
    put_scratch_file("cave.yaml", changed);
    assert_int_equal(ask(game, "GET", "api/being?name=bat", HOST, NULL), 200);
    assert_contains(game->response, "Health.max = 5\\n\", \"traced\": false");
    stop((void **)&game);
}

TEST(a_port_that_is_taken_is_named) {
    served *game = *cmocka_state;
    tn_inspector_desc second = {.runtime = &game->runtime, .port = game->port, .log = log_into(&game->diagnostics)};
    assert_null(tn_inspector_new(&second));
    assert_heard(&game->diagnostics, TN_HOST_FAILURE, "already in use");
}

#define SERVED_CASE(name) cmocka_unit_test_setup_teardown(name, start, stop)
RUN_TESTS(SERVED_CASE(only_the_page_itself_may_ask), SERVED_CASE(a_bad_request_gets_a_4xx),
          SERVED_CASE(an_entity_lists_who_links_to_it), SERVED_CASE(head_is_answered_as_get_with_no_body),
          SERVED_CASE(a_slow_client_holds_nobody_up), SERVED_CASE(it_tells_of_sources_and_errors),
          SERVED_CASE(a_port_that_is_taken_is_named), SCRATCH_CASE(sources_are_those_of_the_running_game),
          SCRATCH_CASE(so_they_are_for_a_program_that_gives_only_a_descriptor),
          SCRATCH_CASE(files_that_changed_before_the_first_poll_lend_no_lines_to_a_value))
