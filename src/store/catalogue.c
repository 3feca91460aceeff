#include "store/catalogue.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_DIGITS = 32, HEAD_BYTES = sizeof(struct catalogue_head) };

bool picture_name_draw(struct picture_name *name)
{
    uint64_t bits[2];
    if (getrandom(bits, sizeof bits, 0) != sizeof bits)
        return false;
    snprintf(name->text, sizeof name->text, "%016" PRIx64 "%016" PRIx64 ".png", bits[0], bits[1]);
    return true;
}

static off_t offset_of(int64_t index)
{
    return HEAD_BYTES + index * (off_t)sizeof(struct catalogue_entry);
}

/* It is open for writing only while it is written, or whoever watches the folder would hear of every look. */
static int open_for_writing(const struct catalogue *catalogue)
{
    return openat(catalogue->folder, CATALOGUE_FILE, O_WRONLY | O_CLOEXEC);
}

static bool write_and_close(int file, off_t offset, const void *bytes, size_t size)
{
    if (file < 0)
        return false;
    errno = ENOSPC; /* a short write sets none */
    bool is_written = pwrite(file, bytes, size, offset) == (ssize_t)size && fdatasync(file) == 0;
    return close(file) == 0 && is_written;
}

/* Starting again at an earlier time can only delay a deletion. */
static void read_head(struct catalogue *catalogue)
{
    struct catalogue_head *head = &catalogue->head;
    if (pread(catalogue->file, head, HEAD_BYTES, 0) != HEAD_BYTES || head->first < 0 ||
        head->first > catalogue->end || head->running_s < 0 || head->running_s > INT32_MAX)
        *head = (struct catalogue_head){0};
}

bool catalogue_open(struct catalogue *catalogue, int folder)
{
    *catalogue = (struct catalogue){
        folder, .file = openat(folder, CATALOGUE_FILE, O_RDONLY | O_CREAT | O_CLOEXEC, 0640)};
    struct stat status;
    if (catalogue->file < 0 || flock(catalogue->file, LOCK_EX) != 0 || fstat(catalogue->file, &status) != 0)
        return false;
    catalogue->end = (status.st_size - HEAD_BYTES) / (off_t)sizeof(struct catalogue_entry);
    read_head(catalogue);
    return true;
}

void catalogue_close(struct catalogue *catalogue)
{
    if (catalogue->file >= 0)
        close(catalogue->file);
    catalogue->file = -1;
}

bool catalogue_read(const struct catalogue *catalogue, int64_t index, struct catalogue_entry *entry)
{
    if (index < 0 || pread(catalogue->file, entry, sizeof *entry, offset_of(index)) != sizeof *entry)
        return false;
    const char *name = entry->name.text;
    return memcmp(name + NAME_DIGITS, ".png", sizeof ".png") == 0 &&
           strspn(name, "0123456789abcdef") == NAME_DIGITS && entry->running_s >= 0 && entry->date_s >= 0;
}

bool catalogue_append(struct catalogue *catalogue, const struct catalogue_entry *entry)
{
    if (!write_and_close(open_for_writing(catalogue), offset_of(catalogue->end), entry, sizeof *entry))
        return false;
    catalogue->end++;
    return true;
}

/* Struck entries give their room back, where the file system can do that. */
bool catalogue_write_head(const struct catalogue *catalogue)
{
    int file = open_for_writing(catalogue);
    if (file >= 0 && catalogue->head.first)
        fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, HEAD_BYTES,
                  offset_of(catalogue->head.first) - HEAD_BYTES);
    return write_and_close(file, 0, &catalogue->head, HEAD_BYTES);
}
