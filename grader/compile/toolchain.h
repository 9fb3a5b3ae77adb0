/* Finding a language's compiler and runtime on this machine. Thread-safe. */
#pragma once

#include "base/hash.h"
#include "source/language.h"

/* Lasts as long as the process. */
struct toolchain {
    const struct language *language;
    char *compiler, *runtime;     /* the first words of "compile" and "run", found; or NULL */
    struct list reads;            /* what a sandbox must show for them */
    struct list row_reads;        /* the part of that which the language's row names */
    struct list libraries;        /* the row's folders of libraries, as far as they exist */
    char *venv;                   /* the active virtual environment, or NULL */
    struct list compile_settings; /* NAME=value, besides the row's */
    char *search_path;            /* PATH=... for inside the sandbox */
    struct digest identity;       /* changes when they do */
};

/* The error names what to install. */
bool toolchain_find(const struct language *language, const struct toolchain **toolchain,
                    struct error *err);
/* The first line that it prints about its version. The caller frees it. */
char *toolchain_version(const struct toolchain *toolchain);

/* Adds a command, expanded, with `tool` (if not NULL) in place of its first word. */
void toolchain_command(const char *tool, const char *const *command,
                       const struct placeholders *values, struct list *argv);
/* Adds the whole environment of a sandboxed compiler or program. */
void toolchain_environment(const struct toolchain *toolchain, const char *home,
                           const struct placeholders *values, struct list *environment);

/* Names a file or folder that programs must not see, best before any toolchain is found. */
void toolchain_keep_secret(const char *path);
/* Refuses a toolchain whose folders hold one of those. */
bool toolchain_check_secrets(const struct toolchain *toolchain, struct error *err);
