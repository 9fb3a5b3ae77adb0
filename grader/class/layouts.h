/* The ways in which a class's work is laid out: whose is each entry at the top of a download? */
#pragma once

#include "base/arena.h"
#include "class/names.h"
#include "model/class.h"

/* A file or folder at the top of a download. Its texts live in the download's arena. */
struct delivery {
    const char *path;
    const char *entry; /* its own name, in UTF-8 if that could be had */
    bool is_folder;

    /* What its layout tells. */
    const char *owner; /* the same for all of one contestant's; NULL if it is no one's */
    struct contestant contestant;
    const char *name; /* among the contestant's files; "" if it holds them, as a folder does */
    size_t problem;   /* the one that its name gives, or NO_PROBLEM */
    int64_t upload;   /* larger for a later upload; 0 if the download does not say */

    /* What was handed in at one time stands for itself. The others are NULL and false. */
    const char *attempt; /* such as "2026-01-02 03.04.05", which sorts by time */
    bool undated;        /* its date could not be read, so `attempt` does not */
    bool is_receipt;     /* the platform's own file, and no work */
};

struct download {
    struct arena arena;
    struct delivery *deliveries; /* by owner, then from the last attempt back, then by name */
    size_t count;
    bool from_platform; /* some names are a learning platform's */
};

/* Lists `folder`. `encoding` is that of names that are not UTF-8, or NULL. */
bool download_read(const char *folder, const struct names *problems, const char *encoding,
                   struct download *download, struct error *err);
void download_free(struct download *download);

/* For the table of layouts: these look at the whole download, and claim what is theirs. */
bool blackboard_read(struct download *download, struct error *err);
bool brightspace_read(struct download *download, struct error *err);
bool gradescope_read(struct download *download, struct error *err);
