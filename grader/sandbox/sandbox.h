/*
 * Running untrusted programs. docs/sandbox.md has the design and the threat model.
 *
 * A sandbox is a small, long-lived process (the supervisor) with a fixed view of the file system
 * and a fixed system call policy. It runs one program at a time. One thread uses a sandbox at a
 * time.
 */
#pragma once

#include "base/buffer.h"
#include "sandbox/run.h"

enum sandbox_policy {
    SANDBOX_SOLUTION, /* one process, with threads */
    SANDBOX_TOOL,     /* compilers and the jury's programs: may start processes */
};

struct sandbox_config {
    enum sandbox_policy policy;
    bool probes_network;      /* its runtime opens sockets unasked: refuse them without ending it */
    bool huge_mappings;       /* it maps terabytes, as AddressSanitizer does: set no data limit */
    bool huge_pages;          /* it may have them, which is quicker, but overstates its memory */
    bool has_siblings;        /* other copies of it run meanwhile, and must not hear from it */
    bool warm;                /* every run has a server_argv; see sandbox/fork_server.h */
    const char *program;      /* a folder to read and execute; see sandbox_program_path() */
    const char *const *reads; /* beyond the system's programs and libraries, at the same paths */
    int64_t work_bytes;       /* room in the working folder, with the files put there */
};

enum { SANDBOX_FIRST_EXTRA_FD = 20, SANDBOX_MOST_EXTRA_FDS = 200, SANDBOX_MOST_AT_ONCE = 101 };
enum { SANDBOX_WARM_REQUEST_FD = 3 };

struct run_spec {
    const char *const *argv;        /* argv[0] is a path */
    const char *const *server_argv; /* in a warm sandbox: the fork server that stands in for it */
    const char *const *environment;
    struct run_limits limits;
    bool keep_work; /* leave the working folder as it is; otherwise it starts empty */

    /* Borrowed descriptors; 0 means none. A file for `input` comes from sandbox_input_*(). */
    int input, output;
    /* More of them, which the program finds from SANDBOX_FIRST_EXTRA_FD on. */
    const int *extra_fds;
    size_t extra_fd_count;

    /* Without `output`, standard output arrives here in pieces; it is dropped if this is NULL. */
    bool (*sink)(void *context, const char *bytes, size_t length, struct error *err);
    /* If not NULL, standard error arrives here too. */
    void (*errors_sink)(void *context, const char *bytes, size_t length);
    void *sink_context;
    bool errors_to_output;
    struct buffer *errors_tail; /* if not NULL, gets RUN_TAIL_KEPT or more of its last bytes */
};

enum { RUN_ERRORS_KEPT = 2048, RUN_TAIL_KEPT = 256 * 1024 };

struct run_result {
    struct run_facts facts;
    int64_t output_bytes, error_bytes;
    /* Both ends of standard error. Each holds LESSER(error_bytes, RUN_ERRORS_KEPT) bytes. */
    char errors_start[RUN_ERRORS_KEPT], errors_end[RUN_ERRORS_KEPT];
};

struct sandbox;

/* Call first in main(): a supervisor is this same executable, started afresh to be small. */
void sandbox_become_supervisor_if_asked(char **argv);

/*
 * Starts the supervisor of the first solution's sandbox now, so that it gets ready on another core
 * meanwhile. Call it before any thread starts.
 */
void sandbox_start_ahead(void);

bool sandbox_open(const struct sandbox_config *config, struct sandbox **sandbox, struct error *err);
/* Ends whatever runs in it. Takes NULL; suits SCOPED. */
void sandbox_close(struct sandbox **sandbox);
/* Waits until every closed sandbox's processes are gone. */
void sandbox_reap(void);
/* False after a failure of the sandbox itself; it can then only be closed. */
bool sandbox_is_sound(const struct sandbox *sandbox);
/* Whether most runs in it have needed a cold start, as later ones are then likely to. */
bool sandbox_gave_up_warm(const struct sandbox *sandbox);

/* Where programs find config.program and their working folder. */
const char *sandbox_program_path(const struct sandbox *sandbox);
const char *sandbox_work_path(const struct sandbox *sandbox);

/* Empties the working folder. */
bool sandbox_clear(struct sandbox *sandbox, struct error *err);
/*
 * For a jury's program: from now on, clearing removes the files and keeps the folder. That is
 * quicker, but inode numbers then tell how many files earlier runs made.
 */
void sandbox_keep_folder(struct sandbox *sandbox);
/* The working folder, borrowed until the next clear or start. What a run left is untrusted. */
int sandbox_work_folder(const struct sandbox *sandbox);
/* Makes the folders on the way to a file in the working folder. */
void sandbox_make_folders(const struct sandbox *sandbox, const char *name);
/* Creates a file in the working folder, open for writing. */
bool sandbox_create(struct sandbox *sandbox, const char *name, int *fd, struct error *err);
/* Opens a regular file that a run left in the working folder; -1 if there is none. */
int sandbox_fetch(const struct sandbox *sandbox, const char *name);

/*
 * Standard input that a program can read, map and reopen but not change. Write to the descriptor
 * from sandbox_input_new(), then seal it.
 */
bool sandbox_input_new(int *fd, struct error *err);
bool sandbox_input_seal(int fd, struct error *err);
/* A pipe whose ends a sandboxed program can reopen through /dev/stdin and /dev/stdout. */
bool sandbox_pipe(int ends[2], struct error *err);

/* False means that the sandbox failed or the grader was interrupted, never the program. */
bool sandbox_run(struct sandbox *sandbox, const struct run_spec *spec, struct run_result *result,
                 struct error *err);

/* The same in steps, for programs that talk to each other. `spec` must outlive the run. */
bool sandbox_start(struct sandbox *sandbox, const struct run_spec *spec, struct run_result *result,
                   struct error *err);
bool sandbox_is_running(const struct sandbox *sandbox);
/* Serves several sandboxes until a running one ends or the time is up (never, if negative). */
bool sandbox_wait(struct sandbox *const *sandboxes, size_t count, int64_t timeout_us,
                  struct error *err);
void sandbox_stop(struct sandbox *sandbox);
/* Moves the running program's wall limit. */
void sandbox_extend(struct sandbox *sandbox, int64_t wall_us);
/* Takes in what it has written so far, too. The run may end meanwhile; it is then not busy. */
bool sandbox_glance(struct sandbox *sandbox, struct run_glance *glance, struct error *err);
