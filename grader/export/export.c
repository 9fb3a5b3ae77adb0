/* The table of the formats that can be written. */
#include "export/export.h"

static const struct format {
    const char *name;
    package_writer *write;
} formats[] = {
    {"cms", cms_write},
    {"kattis", kattis_write},
    {"domjudge", domjudge_write},
};

bool export_find_writer(const char *format, package_writer **write, struct error *err)
{
    const char *names[COUNT_OF(formats) + 1] = {0};
    size_t index = 0;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        names[i] = formats[i].name;
    if (!list_choose(names, format, &index, err))
        return false;
    *write = formats[index].write;
    return true;
}
