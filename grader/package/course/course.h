/* What the readers of course assignments share. Their tests are a teacher's shell commands. */
#pragma once

#include "package/reader.h"
#include "syntax/shell.h"

/* commands.c */

bool course_parse(struct reader *reader, const char *text, struct shell_script *script);
/*
 * The command as it runs without a network or root, or "" if nothing is left of it. What only
 * installs something is taken out, also from the teacher's scripts that it starts. It is refused if
 * it needs what this machine lacks.
 */
bool course_offline(struct reader *reader, const char *command, const char **offline);
/* The words after "python -m", or else all the part's. */
const char *const *course_module_words(const struct shell_part *part);
/* The file that a part runs as a script or a program, as it is written there; or NULL. */
const char *course_script_of(const struct shell_part *part);
/* Whether it leaves no trace, such as `echo` or `set -e`. */
bool course_is_idle(const struct shell_part *part);
/* The admitted path of a file or folder that a command names, if the teacher has it; else NULL. */
const char *course_find(struct reader *reader, const char *name);

/* installs.c */

/* Sets *installs if that is all the part does, and then requires that the things are here. */
bool installs_check(struct reader *reader, const struct shell_part *part, bool *installs);

/* teacher_files.c */

/* Which files of the teacher's copy join a submission. The names are paths from the top. */
struct teacher_files {
    struct list named;    /* theirs, whatever their names */
    struct list students; /* never theirs */
    struct list withheld; /* patterns of what no submission may read */
    bool builds_test;     /* the makefile holds tests, and so is theirs */
    bool has_build;       /* some command compiles, so a ready program is a leftover */
    int scripts_read;
    bool fills_in_code; /* any source stands in for one that a submission lacks */
};

void teacher_files_free(struct teacher_files *files);
/* Whether a path is named as a test, as a test's data or as a script that runs tests. */
bool teacher_owns(const char *name);
/* Notes what a command shows. `judges` tells that its exit status alone is the verdict. */
bool teacher_files_study(struct reader *reader, struct teacher_files *files, const char *command,
                         bool judges);
/* For a command whose output is compared: a program that needs no other code is the student's. */
bool teacher_files_spare_program(struct reader *reader, struct teacher_files *files,
                                 const char *command);
/* Lays the teacher's files over every submission, and lets data stand in for what one lacks. */
bool teacher_files_provide(struct reader *reader, const struct teacher_files *files);

/* steps.c: Classroom's tests, which run in order in one folder. */

struct step {
    const char *name;
    const char *origin; /* for messages */
    const char *setup, *run;
    const char *input, *output; /* NULL: none, and any */
    struct comparison comparison;
    double points, minutes;
    bool only_prepares;     /* it is no test */
    bool shares_points;     /* among its unit tests, and not all or nothing */
    struct unit_call *call; /* if it only runs unit tests */
};

struct steps {
    struct step *items;
    size_t count;
};

bool steps_add(struct reader *reader, struct steps *steps, struct step step);
/* Fills in the problem. */
bool steps_declare(struct reader *reader, struct steps *steps);

/* replay.c */

/* A step's command in a fresh folder: what it needs of the earlier steps, its setup, its run. */
bool replay_command(struct reader *reader, const struct steps *steps, size_t index, bool with_setup,
                    const char **command);
/* Whether the command compiles something. */
bool replay_builds(const struct shell_script *script);

/* unit_steps.c */

/* Whether a part starts Maven, Gradle, pytest or unittest. */
bool unit_steps_runner(const struct shell_part *part);
/* Sets the `call` of each step that only runs unit tests, and reads their files. */
bool unit_steps_read(struct reader *reader, struct steps *steps);
/* Adds the step's unit tests, each like `pattern`. */
bool unit_steps_add(struct reader *reader, const struct step *step, struct test pattern);

/* java_project.c */

/* Refuses a Maven or Gradle project in this folder whose sources need more than JUnit. */
bool java_project_check(struct reader *reader, const char *folder);

/* workflow.c */

/* The steps of a Classroom workflow. *uses_json tells that autograding.json has its tests. */
bool workflow_read(struct reader *reader, const char *path, struct steps *steps, bool *uses_json);
