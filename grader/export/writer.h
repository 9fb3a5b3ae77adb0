/* What the writers of all formats share: the state of one export, and ways to fill its folder. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "model/problem.h"

struct portable_file {
    const char *name;       /* relative, as its compiler needs it */
    const char *given_name; /* what its author calls it */
    const char *bytes;      /* followed by a NUL; cleaned, and with the package's constants */
    size_t length;
    bool is_source;
};

/* A program with the headers that it needs, but without any driver. */
struct portable_program {
    const char *language; /* the id of the language, or of the one that it is a variant of */
    bool scripted;        /* it has its own `build` or `run`, or is a ready executable */
    struct portable_file *files;
    size_t file_count;
    const char *main, *main_class; /* the second may be NULL */
    const char *const *flags;      /* for the compiler */
    /* As this grader builds it in its folder, and runs it; {program} stands for that folder. */
    const char *const *compile, *const *run;
    /* The texts of a stack trace, and then ""; for each language that it may be written in. */
    const char *const *crash_signs;
};

/* The ways in which a package may judge otherwise than its problem. The user must allow each. */
enum loss {
    LOSS_COMPARISON,
    LOSS_LIMITS,
    LOSS_SCORES,
    LOSS_INTERFACE, /* how a submission is built or started */
    LOSS_COUNT,
    LOSS_NONE = LOSS_COUNT,
};

/* Something that the package says differently, or not at all. */
struct export_note {
    enum loss loss;
    const char *file, *message;
};

enum tool_scores { GIVES_NO_SCORES, GIVES_SHARES, GIVES_POINTS };

/* How a test's file is written. */
enum data_form {
    DATA_AS_IT_IS,
    DATA_CLEAN, /* with its line ends as a submission gets them */
    DATA_LINES, /* the same, and the last line ends too */
};

/* A function that takes a writer and returns false has put the reason in `err`. */
struct writer {
    const struct problem *problem; /* every test has its files, and the time limit is set */
    const char *folder;            /* empty at first, and in scratch space */
    const char *name;              /* what the package will be called, without ".zip" */
    struct arena arena;
    struct error *err;

    /* Reads a program into the arena. It fails if the language is not known. */
    bool (*gather)(struct writer *writer, const struct source *source,
                   struct portable_program *program);

    /* Grades one of the jury's solutions, in `context`. VERDICT_SKIP if it cannot run here. */
    bool (*grade)(struct writer *writer, const struct solution *solution, enum verdict *verdict,
                  double *score);
    void *context;

    enum tool_scores scores; /* what the checker, interactor and manager give beside a verdict */
    struct export_note *notes;
    size_t note_count;
    bool zip_wraps; /* a zip of the package holds one folder, named like it */
};

void writer_free(struct writer *writer);

/* Paths are relative to the package, and their folders are made. No file is written twice. */
bool writer_put(struct writer *writer, const char *path, const void *bytes, size_t length);
bool writer_text(struct writer *writer, const char *path, const char *text);
bool writer_make_executable(struct writer *writer, const char *path);
bool writer_data(struct writer *writer, const char *path, const char *from, enum data_form form);
/* A problem's file or folder as it is, but for junk. Links must stay within the allowed root. */
bool writer_copy(struct writer *writer, const char *path, const char *from);

/* Names something that the format cannot express. `file` is a path in the problem, or NULL. */
void writer_lose(struct writer *writer, enum loss loss, const char *file, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* The same, for what changes no verdict and no score. */
#define writer_note(writer, ...) writer_lose((writer), LOSS_NONE, __VA_ARGS__)
/* In the arena. */
NEVER_NULL const char *writer_format(struct writer *writer, const char *format, ...)
    PRINTF_LIKE(2, 3);
/* With "_" for each byte that is no ASCII letter or digit, "-" or one of `others`. */
NEVER_NULL const char *writer_safe_name(struct writer *writer, const char *name,
                                        const char *others);
/* Whether an output meets a program of the jury, and not the built-in comparison. */
bool writer_has_tool(const struct problem *problem);
size_t writer_scoring_members(const struct problem *problem, const struct group *group);
/* Whether the whole output is held against the whole answer, so that only white space is open. */
bool writer_compares_in_order(const struct comparison *comparison);
/* Whether a score may be other than a whole number, before the problem rounds it. */
bool writer_has_fractions(const struct writer *writer);

/* statements.c */

struct statement {
    const char *path;
    const char *language; /* a code such as "en" */
    const char *folder;   /* of the files that it may refer to; NULL if it stands alone */
};

/* The statements where the formats keep them: for each language and file type, the best. */
size_t writer_find_statements(struct writer *writer, struct statement **statements);
