#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Notices when a file is saved. It goes by name, since most editors replace the file, or a link's target. */
struct watch {
    const char *path;
    struct file_stamp {
        int64_t inode, bytes, changed_ns; /* all 0 while there is no such file */
    } reported, latest;
    int64_t latest_since_ns;
};

void watch_init(struct watch *watch, const char *path);

/* True once for each change, when the file has come to rest: a half-written one is not worth reading. */
bool watch_sees_change(struct watch *watch, int64_t now_ns);
