/* What an executable's headers say about it. */
#include "compile/elf.h"

#include "base/file.h"

#include <elf.h>
#include <string.h>

int64_t elf_static_bytes(const char *path)
{
    SCOPED(drop_fd) int fd = -1;
    Elf64_Ehdr header;
    if (!file_open(path, &fd, IGNORE_ERROR) ||
        pread(fd, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
        return 0;
    const uint64_t beyond_any_machine = (uint64_t)1 << 46; /* and the sum cannot overflow */
    uint64_t total = 0;
    for (uint64_t i = 0; i < header.e_phnum; i++) {
        Elf64_Phdr segment;
        off_t offset = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(fd, &segment, sizeof segment, offset) == sizeof segment &&
            segment.p_type == PT_LOAD && segment.p_flags & PF_W)
            total += LESSER(segment.p_memsz, beyond_any_machine);
    }
    return (int64_t)total;
}
