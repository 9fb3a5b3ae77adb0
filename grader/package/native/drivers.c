/* The key "drivers" of problem.json. */
#include "package/native/manifest.h"

#include "base/path.h"
#include "base/text.h"

static bool brings(const struct driver *driver, const char *name, size_t among)
{
    for (size_t i = 0; i < among; i++) {
        if (text_is(driver->files[i].name, name))
            return true;
    }
    return false;
}

/* A file lands beside the submission, wherever it is kept; a folder's content keeps its paths. */
static bool read_files(struct reader *reader, const cJSON *json, struct driver *driver)
{
    const char *const *names = NULL;
    if (!json_list(json, "files", &reader->temporary, &names, reader->err))
        return false;
    EACH (name, names) {
        const char *path = NULL;
        if (!reader_declared(reader, *name, &path) ||
            (path_is_folder(path) && !reader_driver_folder(reader, path, driver)))
            return fail_in(reader->err, "\"files\"");
        if (!path_is_folder(path))
            reader_driver_file(reader, driver, path, NULL);
    }
    for (size_t i = 0; i < driver->file_count; i++) {
        if (brings(driver, driver->files[i].name, i))
            return fail(reader->err, 0, "two of its \"files\" are named %s; keep one",
                        driver->files[i].name);
    }
    return driver->file_count ||
           fail(reader->err, 0, "it needs \"files\", a list of what is built with a submission");
}

static bool check_names(struct reader *reader, struct driver *driver)
{
    const char *submission = driver->submission;
    if (submission &&
        (!*path_extension(submission) || strchr(submission, '/') || strchr(".-", *submission)))
        return fail(reader->err, 0, "\"submission\" must be a file's name, such as sum.py");
    if (submission && brings(driver, submission, driver->file_count))
        return fail(reader->err, 0, "\"submission\" is %s, as is one of its \"files\"; rename one",
                    submission);
    if (!driver->entry || (submission && text_is(driver->entry, submission)))
        return true;
    for (size_t i = 0; i < driver->file_count; i++) {
        const struct added_file *file = &driver->files[i];
        SCOPED(drop_text) char *class_name = path_stem(file->name);
        if (text_is(file->name, driver->entry) || text_is(class_name, driver->entry))
            return true;
        if (text_is(problem_short_path(reader->problem, file->path), driver->entry)) {
            driver->entry = file->name;
            return true;
        }
    }
    return fail(reader->err, 0, "\"entry\" is %s, which is not among its \"files\"", driver->entry);
}

static bool read_driver(struct reader *reader, const cJSON *json)
{
    struct error *err = reader->err;
    struct driver driver = {.language = arena_text(reader->arena, json->string)};
    if (!json_only_keys(json, LIST("files", "entry", "submission", "flags", "starts_processes"),
                        err) ||
        !read_files(reader, json, &driver) ||
        !json_text(json, "entry", reader->arena, &driver.entry, err) ||
        !json_text(json, "submission", reader->arena, &driver.submission, err) ||
        !json_list(json, "flags", reader->arena, &driver.flags, err) ||
        !check_names(reader, &driver))
        return false;
    reader_study_driver(reader, &driver);
    if (!json_bool(json, "starts_processes", &driver.starts_processes, err))
        return false;
    if (json_member(json, "starts_processes"))
        driver.refusal = NULL;
    reader_add_driver(reader, driver);
    return true;
}

bool native_read_drivers(struct reader *reader, const cJSON *json, const char *manifest)
{
    const cJSON *drivers = json_member(json, "drivers");
    if (!drivers)
        return true;
    if (!cJSON_IsObject(drivers) || !drivers->child)
        return fail(reader->err, 0,
                    "\"drivers\" must give each language its files, as in "
                    "{\"cpp\": {\"files\": [\"grader.cpp\"]}}");
    EACH_ITEM (driver, drivers) {
        if (!read_driver(reader, driver))
            return fail_in(reader->err, "\"drivers\": \"%s\"", driver->string);
    }
    reader->problem->drivers.required = true;
    reader->problem->drivers.origin = arena_text(reader->arena, manifest);
    return true;
}
