/*
 * Messages between the grader and a supervisor, over a SOCK_SEQPACKET pair. Both sides are the same
 * executable, so structs travel as they are.
 *
 *     SETUP -> [<- MAP_IDS, IDS_MAPPED ->] [<- WANT_FILTER, FILTER ->]... <- READY
 *     CLEAR -> <- READY
 *     RUN -> [STOP ->, EXTEND ->, GLANCE -> <- GLANCED]... <- ENDED
 *
 * A supervisor may answer FAILED at any point, and then exits. It also exits when the socket
 * closes.
 */
#pragma once

#include "base/cores.h"
#include "base/error.h"
#include "sandbox/run.h"
#include "sandbox/sandbox.h"

#define SUPERVISOR_NAME "sandbox-slot"

enum {
    SUPERVISOR_SOCKET = 3,
    WIRE_MOST_FDS = 3 + SANDBOX_MOST_EXTRA_FDS,
    WIRE_MOST_TEXT = 128 * 1024
};

/* The user and group that programs run as when the grader is root. */
enum { NOBODY = 65534 };

enum message_kind {
    MESSAGE_SETUP, /* text: the program's folder, the working folder, then the paths to read */
    MESSAGE_MAP_IDS,
    MESSAGE_IDS_MAPPED,
    MESSAGE_WANT_FILTER,
    MESSAGE_FILTER, /* text: its instructions */
    MESSAGE_READY,  /* the new working folder is attached */
    MESSAGE_CLEAR,
    MESSAGE_RUN, /* text: arguments, the server's, environment; attached: streams, then extras */
    MESSAGE_STOP,
    MESSAGE_EXTEND,
    MESSAGE_GLANCE,
    MESSAGE_GLANCED,
    MESSAGE_ENDED,
    MESSAGE_FAILED, /* text: why */
};

struct supervisor_setup {
    enum sandbox_policy policy;
    bool probes_network, huge_mappings, huge_pages, has_siblings, warm;
    bool namespaces, drop_root;
    int newest_landlock_abi; /* or 0 */
    int64_t work_bytes;
    cpu_set_t cores; /* for programs; the supervisor itself may be pinned to one */
};

struct message {
    enum message_kind kind;
    union {
        struct supervisor_setup setup;
        bool with_listener;
        cpu_set_t own_cores; /* with the filter: where the grader's thread runs */
        struct {
            int landlock_abi;
            bool names_calls;
        } ready;
        struct {
            struct run_limits limits;
            size_t argument_count, server_argument_count;
            bool captured[3]; /* which streams are pipes that the grader reads */
        } run;
        int64_t extend_us;
        struct run_glance glance;
        struct run_facts facts;
    };
};

/* What travels with a message. */
struct attachment {
    char *text; /* strings, each with its NUL */
    size_t length;
    int fds[WIRE_MOST_FDS];
    size_t fd_count;
};

/* `attached` may be NULL. False and errno on failure. */
bool wire_send(int socket, const struct message *message, const struct attachment *attached);
/* `attached->length` is the room on entry. False at the end of the stream, too. */
bool wire_receive(int socket, struct message *message, struct attachment *attached);

void wire_pack(struct buffer *text, const char *const *strings);
/* A NULL-terminated heap array that points into the attachment. */
const char **wire_unpack(const struct attachment *attached);
