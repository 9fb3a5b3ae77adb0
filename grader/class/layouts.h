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
};

struct download {
    struct arena arena;
    struct delivery *deliveries; /* by owner, then by name */
    size_t count;
    bool from_platform; /* some names are Moodle's or Canvas's */
};

/* Lists `folder`. `encoding` is that of names that are not UTF-8, or NULL. */
bool download_read(const char *folder, const struct names *problems, const char *encoding,
                   struct download *download, struct error *err);
void download_free(struct download *download);
