/* What a file is, by its name. */
#pragma once

#include "base/memory.h"

enum file_kind {
    FILE_SOURCE,
    FILE_HEADER,
    FILE_UNKNOWN,     /* perhaps work in a language or an archive that cannot be read here */
    FILE_DATA,        /* text that a program may read */
    FILE_DOCUMENT,    /* a report or a picture */
    FILE_PRODUCT,     /* what a compiler made */
    FILE_TEST_DATA,   /* an input or an output */
    FILE_BOILERPLATE, /* a README, or how to build */
};

enum file_kind file_kind(const char *name);
/* An unknown ending may be a script's, which runs by its "#!" line or is refused by name. */
bool file_may_be_program(const char *name);
/* Whether a folder holds what a tool made or fetched, sources included. */
bool folder_is_generated(const char *name);
/* Whether a source is there to test or to install the others, by its path. */
bool file_is_scaffolding(const char *path);
