/*
 * Writing many changes of one file as one program, which picks among them as it starts. A `switch`
 * is a choice at the smallest statement or expression around a change. A change to a global's type
 * or size, or to a macro, needs a `copy` of the whole program under other names.
 */
#pragma once

#include "base/buffer.h"
#include "harden/mutation.h"
#include "harden/sites.h"
#include "source/bundle.h"

/* Holds "SITE:NUMBER," for each change that is made. Numbers are from 1; copies have the site 0. */
#define CHANGE_VARIABLE "GRADER_CHANGE"
/* With its number, it names a copy: a namespace in C++, a package in Java, or a script's file. */
#define COPY_NAME "grader_copy_"

/*
 * C that asks for huge pages for the global arrays; filling large ones is most of many a run. It
 * says no `int` and includes nothing, since the source's macros are in force.
 */
#define HUGE_PAGES_CODE                                                                            \
    "\n#ifdef __cplusplus\nextern \"C\"\n#endif\n"                                                 \
    "void grader_advise(char *, char *, unsigned) __asm__(\"madvise\");\n"                         \
    "extern char grader_first[] __asm__(\"__bss_start\"), grader_end[] __asm__(\"_end\");\n"       \
    "__attribute__((constructor(101))) static void grader_widen_pages(void) {\n"                   \
    "char *grader_page = grader_first + (-(grader_first - (char *)0) & 65535);\n"                  \
    "if (grader_end - grader_page > 4000000)\n"                                                    \
    "grader_advise(grader_page, (char *)(grader_end - grader_page), 14);\n}\n"

/* What is the same for all the changes of a file. */
struct combinable {
    const struct bundle *bundle;
    const struct bundle_file *file;
    struct tokens tokens;
    size_t shared_length; /* of the text up to its last #include, which is written once */
    struct sites sites;
    bool can_be_copied, copies_are_files;
};

void combinable_read(const struct bundle *bundle, const struct bundle_file *file,
                     struct combinable *source);
void combinable_free(struct combinable *source);
/* The smallest site around a change among those that are not `dropped` (or NULL); or SIZE_MAX. */
size_t combinable_site(const struct combinable *source, const struct mutation *mutation,
                       const bool *dropped);

struct combined_change {
    const struct mutation *mutation;
    size_t site;   /* for a switch; else SIZE_MAX */
    bool left_out; /* of the text */
    size_t number; /* that picks it; set as it is written */
};

/* A stretch of the text, which the next one ends. */
struct stretch {
    size_t start;
    size_t member, site; /* that it was written for, or SIZE_MAX */
};

struct combined_text {
    struct buffer text;
    struct stretch *stretches;
    size_t stretch_count;
    struct list more_files; /* pairs of a name and a text, where copies are files */
};

/* `written` must be zeroed. */
void combine_switches(const struct combinable *source, struct combined_change *members,
                      size_t count, struct combined_text *written);
void combine_copies(const struct combinable *source, struct combined_change *members, size_t count,
                    struct combined_text *written);
void combined_text_free(struct combined_text *written);

/* What the line with this number, from 1, was written for. */
struct stretch combined_text_at(const struct combined_text *written, long line);
