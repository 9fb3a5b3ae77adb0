/* What `batch` and `report` both do for a class: weights, the gradebook and feedback pages. */
#pragma once

#include "commands/commands.h"
#include "report/gradebook/gradebook.h"

/* Before any grading: reads the gradebook, if there is one, into a zeroed `book`. */
bool class_outputs_prepare(const struct request *request, struct gradebook *book,
                           struct error *err);
/* Sets the weights of the results' problems. */
bool class_outputs_weigh(const struct request *request, struct results *results, struct error *err);
/* Sets the late penalty, once the results list their contestants. */
bool class_outputs_penalise(const struct request *request, const struct gradebook *book,
                            struct results *results, struct error *err);
/* Writes the marks if they were asked for, and returns the status of the whole command. */
enum status class_outputs_marks(const struct request *request, struct gradebook *book,
                                struct results *results);

/* `target` is a folder, or a zip that Moodle takes as feedback files. */
bool class_outputs_feedback(const struct results *results, const char *target, struct error *err);
bool class_outputs_feedback_is_zip(const char *target);
/* Whether a file looks like such a zip. */
bool class_outputs_is_our_zip(const char *path);
