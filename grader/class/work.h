/* All that one contestant sent, as one list of files, and which of them are to be graded. */
#pragma once

#include "class/layouts.h"
#include "model/results.h"
#include "package/archive.h"
#include "source/bundle.h"
#include "source/file_kind.h"
#include "source/scan.h"

/* How strongly a source claims to be the submission for its problem. */
enum claim {
    CLAIM_NONE,
    CLAIM_HELPER,
    CLAIM_FRAGMENT,
    CLAIM_PROGRAM,
    CLAIM_CUSTOMARY,
    CLAIM_NAMED
};

struct sent_file {
    const char *path;
    const char *name;       /* from the contestant's folder; an archive counts as a folder */
    const char *plain_name; /* the same, as its author called it before a platform renamed it */
    const char *archive;    /* the name of the innermost one that holds it, or "" */
    const char *trouble;    /* why it cannot be used, or NULL */
    enum file_kind kind;

    size_t problem;    /* or NO_PROBLEM */
    const char *unit;  /* the folder that is named for that problem and holds it, or "" */
    bool named;        /* for that problem, by its own name */
    bool is_the_jurys; /* a copy of that problem's driver */
    bool doubtful;     /* its name fits several problems */

    /* For sources. */
    const struct language *language;
    struct scan_role role;
    bool starts;                  /* a program can start in it */
    const struct sent_file *user; /* another for the same problem, whose program it is part of */
    enum claim claim;

    bool lent;    /* to a program as data, though it may be meant as something else */
    bool settled; /* it is graded, or a finding says why not */
};

/* What is the same for every contestant. */
struct course {
    const struct names *names;
    const struct problem *const *problems; /* as `names`; zeroed where one did not load */
    const struct language *language;       /* that the user forces, or NULL */
    struct unpacking unpacking;
    bool from_archive;       /* so the limits on unpacking hold for the sum of all that is in it */
    bool all_attempts;       /* are graded, and not only the last */
    struct results *results; /* for findings */
};

struct work {
    struct arena arena;
    struct course *course;
    const struct contestant *contestant;
    const char *attempt; /* if the contestant has several; else NULL */
    struct sent_file *files;
    size_t file_count;
    struct sent_file *backups; /* that an editor left, named for a problem */
    size_t backup_count;
    bool refused; /* as a whole, and a finding says so */
};

#define EACH_FILE(file, work) EACH_IN (file, (work)->files, (work)->file_count)

/* Lists one contestant's deliveries, unpacking archives. Of two uploads, the later one counts. */
void work_list(struct work *work, const struct delivery *deliveries, size_t count);
void work_free(struct work *work);

/* CONTESTANT/NAME or CONTESTANT/ATTEMPT/NAME. */
NEVER_NULL char *work_full_name(const struct work *work, const char *name);
/* Adds a finding about one of the contestant's files, or with `name` "" about them all. */
void work_report(const struct work *work, struct finding finding, const char *name,
                 const char *format, ...) PRINTF_LIKE(4, 5);

/* Gives each file its problem, and each source its claim. */
void work_sort(struct work *work);
/* The program that starts in `main`, for bundle_gather(). All that it points to is in `arena`. */
struct source work_program(const struct work *work, const struct sent_file *main,
                           struct arena *arena);
/* The file that a gathered one was read from, or NULL if it is none of the contestant's. */
struct sent_file *work_file_of(const struct work *work, const struct bundle_file *file);

/* The files of one submission. */
struct file_set {
    const char *name;         /* of its file or folder among the contestant's */
    struct sent_file **files; /* in the work's arena; of a program, only where it starts */
    size_t count;
};

/* For unit tests: any one of the sources, or two that show there to be several attempts. */
struct file_set work_find_unit_attempts(struct work *work, size_t problem);
/* Empty if nothing was sent for the problem, or if a finding now says why nothing is graded. */
struct file_set work_select(struct work *work, size_t problem);
/* Lists what is left over. `graded` says for each problem whether it has a submission. */
void work_report_rest(struct work *work, const bool *graded);
