/* A loopback HTTP server that takes JSON from a browser extension, and nothing from a web page. */
#pragma once

#include "base/buffer.h"

enum { SERVER_MOST_MIB = 32 };

struct server_calls {
    /* A whole body. False refuses it with the reason in `err`. */
    bool (*take)(void *context, const struct buffer *body, struct error *err);
    /* Told why, for each request that was refused. */
    void (*refused)(void *context, const char *reason);
    void *context;
};

struct server;

/* `calls` must outlive the server. Port 0 stands for any that is free. */
bool server_open(int port, const struct server_calls *calls, struct server **server,
                 struct error *err);
int server_port(const struct server *server);
/* Waits until there is something to do, or an interrupt, and does it. */
bool server_serve(struct server *server, struct error *err);
/* Whether a request has begun and its answer has not been sent yet. */
bool server_is_busy(const struct server *server);
/* Takes NULL; suits SCOPED. */
void server_close(struct server **server);
