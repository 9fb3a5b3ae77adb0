/* Running the grader as on a restricted host, and as another user. */
#pragma once

#include "tests/support/fixture.h"

/* An outer seccomp filter refuses what the real host would refuse. */
struct host {
    const char *name;
    int namespace_errno; /* from unshare() and setns() */
    int mount_errno;
    int landlock_abi; /* 0: this kernel's; -1: none */
    bool holds_listener;
};

enum host_id {
    HOST_FULL,
    HOST_DOCKER,
    HOST_UBUNTU,
    HOST_WSL2,
    HOST_OLDEST, /* a container on WSL2, with the first Landlock */
    HOST_NO_LANDLOCK,
    HOST_BARE, /* neither namespaces nor Landlock */
    HOST_COUNT,
};

extern const struct host hosts[HOST_COUNT];

/* What the grader will find there. This machine may itself lack a layer. */
bool host_has_namespaces(const struct host *host);
bool host_has_landlock(const struct host *host);
bool host_has_listener(const struct host *host);

/* Where, and as whom, the grader runs. */
struct setting {
    const struct host *host;
    bool as_root;
};

/*
 * For SUITE(): adds a loop test once for each of the hosts in `wanted` (a bit for each) and each
 * user, and reports those that cannot be had here as skipped. The test calls setting_at(_i).
 */
#define ADD_ON_HOSTS(test, wanted)                                                                 \
    for (int index = 0; index < 2 * HOST_COUNT; index++)                                           \
        if ((wanted) & (1 << (index / 2)) && setting_or_skip(index, #test))                        \
    tcase_add_loop_test(tests, test, index, index + 1)

enum { ALL_HOSTS = (1 << HOST_COUNT) - 1, SAFE_HOSTS = ALL_HOSTS & ~(1 << HOST_BARE) };

bool setting_or_skip(int index, const char *test);
struct setting setting_at(int index);
const char *setting_name(struct setting setting);

/* The user that sandboxed programs run as: never root. */
uid_t setting_program_user(struct setting setting);
/* For a child process. False and errno on failure. */
bool become_user(uid_t user);
/* Gives a tree to a user, if the tests run as root. */
void give_to(uid_t user, const char *path);

/*
 * Starts the grader with these arguments and settings (NAME=value), in the test's folder. Its home
 * is home/ there, and its temporary folder tmp/. Its cache is shared by the suite unless
 * `environment` says otherwise.
 */
struct started grader_start_in(struct setting setting, const char *const *args,
                               const char *const *environment);
#define GRADER_IN(setting, ...) command_wait(grader_start_in((setting), LIST(__VA_ARGS__), NULL))
