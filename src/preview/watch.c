#include "preview/watch.h"

#include <string.h>
#include <sys/stat.h>

#include "util/maths.h"

#define REST_NS (NS_PER_S / 10)

static struct file_stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (struct file_stamp){0};
    return (struct file_stamp){(int64_t)status.st_ino, status.st_size,
                               status.st_ctim.tv_sec * NS_PER_S + status.st_ctim.tv_nsec};
}

void watch_init(struct watch *watch, const char *path)
{
    struct file_stamp stamp = stamp_of(path);
    *watch = (struct watch){.path = path, .reported = stamp, .latest = stamp};
}

bool watch_sees_change(struct watch *watch, int64_t now_ns)
{
    struct file_stamp stamp = stamp_of(watch->path);
    if (memcmp(&stamp, &watch->latest, sizeof stamp) != 0) {
        watch->latest = stamp;
        watch->latest_since_ns = now_ns;
    }
    if (now_ns - watch->latest_since_ns < REST_NS || memcmp(&stamp, &watch->reported, sizeof stamp) == 0)
        return false;
    watch->reported = stamp;
    return true;
}
