/* All that one contestant sent, as one list of files, and which of them are to be graded. */
#pragma once

#include "class/layouts.h"
#include "model/results.h"
#include "package/archive.h"
#include "source/file_kind.h"
#include "source/scan.h"

/* How strongly a source claims to be the submission for its problem. */
enum claim { CLAIM_NONE, CLAIM_FRAGMENT, CLAIM_PROGRAM, CLAIM_CUSTOMARY, CLAIM_NAMED };

struct sent_file {
    const char *path;
    const char *name;       /* from the contestant's folder; an archive counts as a folder */
    const char *plain_name; /* the same, as its author called it before a platform renamed it */
    const char *archive;    /* the name of the innermost one that holds it, or "" */
    const char *trouble;    /* why it cannot be used, or NULL */
    enum file_kind kind;

    size_t problem;   /* or NO_PROBLEM */
    const char *unit; /* the folder that is named for that problem and holds it, or "" */
    bool named;       /* for that problem, by its own name */
    bool doubtful;    /* its name fits several problems */

    /* For sources and headers. */
    const struct language *language;
    struct skim skim;
    bool starts; /* a program can start in it */
    enum claim claim;

    bool settled; /* it is graded, or a finding says why not */
};

/* What is the same for every contestant. */
struct course {
    const struct names *names;
    const struct problem *const *problems; /* as `names`; zeroed where one did not load */
    const struct language *language;       /* that the user forces, or NULL */
    struct unpacking unpacking;
    bool from_archive;       /* so the limits on unpacking hold for the sum of all that is in it */
    struct results *results; /* for findings */
};

struct work {
    struct arena arena;
    struct course *course;
    const struct contestant *contestant;
    struct sent_file *files;
    size_t file_count;
    bool refused; /* as a whole, and a finding says so */
};

/* Lists one contestant's deliveries, unpacking archives. Of two uploads, the later one counts. */
void work_list(struct work *work, const struct delivery *deliveries, size_t count);
void work_free(struct work *work);

/* Adds a finding about one of the contestant's files, or with `name` "" about them all. */
void work_report(const struct work *work, struct finding finding, const char *name,
                 const char *format, ...) PRINTF_LIKE(4, 5);

/* The length of the folders that two names start with, up to and with a slash. */
size_t name_shared_folders(const char *a, const char *b);

/* Gives each file its problem, and each source its claim. */
void work_sort(struct work *work);
/* Whether `user` imports `used`, or calls what only `used` defines. */
bool work_uses(const struct sent_file *user, const struct sent_file *used);

/* The files of one submission. */
struct file_set {
    const char *name;         /* of its file or folder among the contestant's */
    struct sent_file **files; /* in the work's arena; a program's first is where it starts */
    size_t count;
};

/* Empty if nothing was sent for the problem, or if a finding now says why nothing is graded. */
struct file_set work_select(struct work *work, size_t problem);
/* Lists what is left over. `graded` says for each problem whether it has a submission. */
void work_report_rest(struct work *work, const bool *graded);
