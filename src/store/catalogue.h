#pragma once

#include <stdbool.h>
#include <stdint.h>

#define CATALOGUE_FILE ".catalogue"

/* 128 random bits in hexadecimal, and ".png". */
struct picture_name {
    char text[40];
};

struct catalogue_entry {
    struct picture_name name;
    int64_t running_s;
    int64_t date_s; /* 0 if the clock could not be trusted */
};

/*
 * The pictures that Moyun put in a folder, oldest first. It is read an entry at a time, so its length costs
 * no memory. Whatever is false leaves the cause in errno.
 */
struct catalogue {
    int folder; /* borrowed */
    int file;
    struct catalogue_head {
        int64_t running_s; /* for how long the folder has been in use */
        int64_t first;     /* the entries before it are struck off */
    } head;
    int64_t end;
};

bool picture_name_draw(struct picture_name *name);

/* Close it either way. */
bool catalogue_open(struct catalogue *catalogue, int folder);
void catalogue_close(struct catalogue *catalogue);

/* False for a damaged entry too. */
bool catalogue_read(const struct catalogue *catalogue, int64_t index, struct catalogue_entry *entry);

bool catalogue_append(struct catalogue *catalogue, const struct catalogue_entry *entry);
bool catalogue_write_head(const struct catalogue *catalogue);
