/* The crates that the user's Cargo has downloaded. The script in languages.json links to them. */
#include "compile/cargo_home.h"

#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "source/cargo.h"

/* A build that missed a crate is made again once one of these folders changes. */
static void show(struct toolchain *toolchain, const char *folder)
{
    if (!path_is_folder(folder))
        return;
    list_add(&toolchain->reads, folder);
    list_add(&toolchain->libraries, folder);
}

/* Cargo takes a relative folder from the one that holds its own. */
static char *read_sources(struct toolchain *toolchain, const char *home)
{
    SCOPED(list_free) struct list folders = {0};
    SCOPED(drop_text) char *old_path = path_join(home, "config");
    SCOPED(drop_text)
    char *path = path_is_file(old_path) ? xstrdup(old_path) : path_join(home, "config.toml");
    char *text = cargo_read_sources(path, &folders);
    EACH (written, folders.items) {
        SCOPED(drop_text)
        char *joined = **written == '/' ? xstrdup(*written) : xformat("%s/../%s", home, *written);
        SCOPED(drop_text) char *real = path_real(joined);
        if (!real)
            continue;
        SCOPED(drop_text) char *before = xformat("\"%s\"", *written);
        SCOPED(drop_text) char *after = xformat("\"%s\"", real);
        SCOPED(drop_text) char *earlier = text;
        text = text_replace(earlier, before, after);
        show(toolchain, real);
    }
    return text;
}

void cargo_home_show(struct toolchain *toolchain)
{
    const char *stated = getenv("CARGO_HOME");
    SCOPED(drop_text)
    char *named = stated && *stated ? xstrdup(stated)
                                    : path_join(place_home() ? place_home() : "/", ".cargo");
    SCOPED(drop_text) char *home = path_real(named);
    if (!home)
        return;
    EACH (part, LIST("registry/index", "registry/cache", "git/db")) {
        SCOPED(drop_text) char *folder = path_join(home, *part);
        show(toolchain, folder);
    }
    SCOPED(drop_text) char *sources = read_sources(toolchain, home);
    list_take(&toolchain->compile_settings, xformat("DOWNLOADED_CRATES=%s", home));
    list_take(&toolchain->compile_settings, xformat("CRATE_SOURCES=%s", sources));
}
