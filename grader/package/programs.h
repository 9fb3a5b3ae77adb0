/* Finding the jury's programs by their names, and gathering the files that they need. */
#pragma once

#include "package/reader.h"

/* Whether a file is named as a program's source. Headers are not. */
bool programs_is_source(const char *name);
/*
 * Sets *path to the program that has one of the stems, or to NULL. A source comes before a built
 * file, and C++ before other languages.
 */
bool programs_find(struct reader *reader, const struct listing *listing, const char *const *stems,
                   const char **path);

/* A tool at an admitted path. */
bool programs_tool(struct reader *reader, const char *path, struct source *source);
/* The same for the program that programs_find() gives; without one, source->path stays NULL. */
bool programs_find_tool(struct reader *reader, const struct listing *listing,
                        const char *const *stems, struct source *source);
/* Adds an admitted file under its own name: a source, a header, or data for the working folder. */
void programs_add_file(struct reader *reader, struct source *source, const char *path);
/* For a judge that has testlib.h itself: finds a copy if the tool includes it, or asks for one. */
bool programs_supply_testlib(struct reader *reader, struct source *source);

/* A solution at an admitted path, with no promises. Pointers to solutions do not survive this. */
struct solution *programs_add_solution(struct reader *reader, const char *path, const char *name);
/* Makes the solution at this path, or else none, the main one. For when all are added. */
void programs_set_main(struct reader *reader, const char *path);

/* Runs a list generator, and lists the files that it made. */
bool programs_run_list_generator(struct reader *reader, const struct list_generator *list_generator,
                                 struct listing *made);
/* Gives a solution the headers it includes from a sorted listing, unless a driver has them. */
bool programs_add_headers(struct reader *reader, struct source *source,
                          const struct listing *siblings);
/* Whether `text` occurs outside the comments of a program or its modules. */
bool programs_mention(const struct source *source, const char *text);
