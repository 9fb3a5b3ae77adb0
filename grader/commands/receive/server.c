/* The server, on libmicrohttpd, which is loaded only here. It runs in the caller's thread. */
#include "commands/receive/server.h"

#include "base/interrupt.h"
#include "base/library.h"
#include "base/list.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <poll.h>
#include <strings.h>

enum { MOST_CONNECTIONS = 16, IDLE_SECONDS = 10, TOO_LARGE = 413 };

#define HTTP_FUNCTIONS(X)                                                                          \
    X(MHD_start_daemon)                                                                            \
    X(MHD_stop_daemon)                                                                             \
    X(MHD_get_daemon_info)                                                                         \
    X(MHD_get_timeout)                                                                             \
    X(MHD_run)                                                                                     \
    X(MHD_lookup_connection_value)                                                                 \
    X(MHD_create_response_from_buffer)                                                             \
    X(MHD_add_response_header)                                                                     \
    X(MHD_queue_response)                                                                          \
    X(MHD_destroy_response)

#define DECLARE(name) __typeof__(name) *(name);
static struct {
    HTTP_FUNCTIONS(DECLARE)
} http;

struct server {
    const struct server_calls *calls;
    struct MHD_Daemon *daemon;
    int port;
    size_t open_requests;
};

static bool load_library(struct error *err)
{
#define ROW(name) {#name, (void *)&http.name},
    static const struct library_function functions[] = {HTTP_FUNCTIONS(ROW)};
    static struct library library = {LIBMICROHTTPD_SONAME, functions, COUNT_OF(functions), false};
    return library_load(&library, err);
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    const char *value = http.MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

/* Whether the value, up to the first of `ends`, is one of `choices`. */
static bool leads_with(const char *value, const char *ends, const char *const *choices)
{
    size_t length = strcspn(value, ends);
    EACH (choice, choices) {
        if (strlen(*choice) == length && strncasecmp(value, *choice, length) == 0)
            return true;
    }
    return false;
}

static unsigned refuse_size(struct error *err)
{
    error_set(err, 0, "it is larger than %d MiB", SERVER_MOST_MIB);
    return TOO_LARGE;
}

/*
 * A page can post plain text or a form here unasked, but JSON only after a preflight, which fails.
 * It can also point a name of its own at this machine; the Host then gives it away.
 */
static unsigned check_headers(struct MHD_Connection *connection, const char *method,
                              struct error *err)
{
    const char *origin = header(connection, "Origin");
    const char *host = header(connection, "Host");
    int64_t length = 0;
    if (*origin && !leads_with(origin, ":",
                               LIST("chrome-extension", "moz-extension", "safari-web-extension"))) {
        error_set(err, 0, "it comes from the web page %.100s, not from the extension", origin);
        return MHD_HTTP_FORBIDDEN;
    }
    if (!leads_with(host, ":", LIST("localhost", "127.0.0.1"))) {
        error_set(err, 0, "it is addressed to \"%.100s\", not to localhost", host);
        return MHD_HTTP_FORBIDDEN;
    }
    if (!text_is(method, "POST")) {
        error_set(err, 0, "it is a %.20s, and problems come by POST", method);
        return MHD_HTTP_METHOD_NOT_ALLOWED;
    }
    if (!leads_with(header(connection, "Content-Type"), "; ", LIST("application/json"))) {
        error_set(err, 0, "its Content-Type is not application/json");
        return MHD_HTTP_UNSUPPORTED_MEDIA_TYPE;
    }
    text_to_integer(header(connection, "Content-Length"), &length);
    return length > SERVER_MOST_MIB * MIB ? refuse_size(err) : MHD_HTTP_OK;
}

static enum MHD_Result answer(const struct server *server, struct MHD_Connection *connection,
                              unsigned status, const struct error *err)
{
    if (status != MHD_HTTP_OK)
        server->calls->refused(server->calls->context, err->text);
    SCOPED(drop_text) char *text = xformat("%s\n", status == MHD_HTTP_OK ? "received" : err->text);
    struct MHD_Response *response =
        http.MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    http.MHD_add_response_header(response, "Content-Type", "text/plain; charset=utf-8");
    enum MHD_Result queued = http.MHD_queue_response(connection, status, response);
    http.MHD_destroy_response(response);
    return queued;
}

/* Called once for the headers, once for each piece of the body, and once at its end. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_length, void **state)
{
    (void)url;
    (void)version;
    struct server *server = context;
    struct buffer *body = *state;
    struct error err;
    if (!body) {
        unsigned status = check_headers(connection, method, &err);
        if (status != MHD_HTTP_OK)
            return answer(server, connection, status, &err);
        *state = xcalloc(1, sizeof *body);
        server->open_requests++;
        return MHD_YES;
    }
    bool too_large = body->length > SERVER_MOST_MIB * MIB; /* it came in chunks */
    if (*piece_length) {
        if (!too_large)
            buffer_add(body, piece, *piece_length);
        *piece_length = 0;
        return MHD_YES;
    }
    if (too_large)
        return answer(server, connection, refuse_size(&err), &err);
    bool taken = server->calls->take(server->calls->context, body, &err);
    return answer(server, connection, taken ? MHD_HTTP_OK : MHD_HTTP_BAD_REQUEST, &err);
}

static void on_request_end(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode why)
{
    (void)connection;
    (void)why;
    struct server *server = context;
    if (!*state)
        return;
    server->open_requests--;
    buffer_free(*state);
    free(*state);
    *state = NULL;
}

/* The library would not tell why a port cannot be had. */
static bool listen_on(int *port, int *listener, struct error *err)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    *listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (*listener >= 0 &&
        setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(*listener, (struct sockaddr *)&address, size) == 0 &&
        listen(*listener, SOMAXCONN) == 0 &&
        getsockname(*listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return true;
    }
    if (errno == EADDRINUSE)
        return fail(err, 0,
                    "port %d is in use; stop the program that has it, or choose another with "
                    "--port and add that in the extension's options",
                    *port);
    return fail(err, errno, "cannot listen on port %d", *port);
}

bool server_open(int port, const struct server_calls *calls, struct server **server,
                 struct error *err)
{
    SCOPED(drop_fd) int listener = -1;
    if (!load_library(err) || !listen_on(&port, &listener, err))
        return false;
    struct server *made = *server = xcalloc(1, sizeof *made);
    *made = (struct server){.calls = calls, .port = port};
    made->daemon = http.MHD_start_daemon(
        MHD_USE_EPOLL, 0, NULL, NULL, on_request, made, MHD_OPTION_LISTEN_SOCKET,
        take_fd(&listener), MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
        on_request_end, made, MHD_OPTION_END);
    return made->daemon || fail(err, errno, "cannot start the server on port %d", port);
}

int server_port(const struct server *server)
{
    return server->port;
}

bool server_serve(struct server *server, struct error *err)
{
    struct pollfd events[] = {
        {http.MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN, 0},
        {interrupt_fd(), POLLIN, 0}};
    MHD_UNSIGNED_LONG_LONG timeout_ms = 0;
    bool timed = http.MHD_get_timeout(server->daemon, &timeout_ms) == MHD_YES;
    if (poll(events, COUNT_OF(events), timed ? (int)timeout_ms : -1) < 0 && errno != EINTR)
        return fail(err, errno, "cannot wait for a request");
    return http.MHD_run(server->daemon) == MHD_YES || fail(err, 0, "the server failed");
}

bool server_is_busy(const struct server *server)
{
    return server->open_requests > 0;
}

void server_close(struct server **server)
{
    if (*server && (*server)->daemon)
        http.MHD_stop_daemon((*server)->daemon);
    free(*server);
    *server = NULL;
}
