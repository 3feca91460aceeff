#include "daemon/calibration_file.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "store/staged_file.h"
#include "util/lines.h"
#include "util/text.h"

#define LARGEST_TERM 100

struct path calibration_file_path(const struct device_info *device)
{
    char model[128];
    snprintf(model, sizeof model, "%04x-%04x-%s-%s", device->vendor, device->product, device->name,
             device_kind_name(device->kind));
    for (char *c = model; *c; c++) {
        if (!isascii(*c) || !isalnum((unsigned char)*c))
            *c = '-';
    }
    char name[sizeof model + 16];
    snprintf(name, sizeof name, "%s.calibration", model);
    return folder_path(FOLDER_STATE, name);
}

static bool read_row(struct lines *lines, float row[3], struct problem *problem)
{
    char *line;
    if (!lines_next(lines, &line, problem))
        return false;
    char *rest = line;
    bool is_valid = true;
    for (int i = 0; i < 3 && is_valid; i++) {
        const char *word = rest ? strtok_r(rest, " \t", &rest) : NULL;
        long double term = 0;
        is_valid = word ? text_to_number_in("a term", word, -LARGEST_TERM, LARGEST_TERM, &term, problem)
                        : problem_refuse(problem, "a calibration is two rows of three numbers");
        row[i] = (float)term;
    }
    if (is_valid && *rest)
        is_valid = problem_refuse(problem, "a row has only three numbers");
    if (!is_valid)
        lines_locate(lines, problem);
    return is_valid;
}

bool calibration_file_read(const char *path, struct affine *map, struct problem *problem)
{
    struct lines lines = {.stream = fopen(path, "re"), .name = path};
    if (!lines.stream)
        return errno == ENOENT || problem_refuse(problem, "cannot read %s: %s", path, strerror(errno));
    float x[3];
    float y[3];
    bool is_valid = read_row(&lines, x, problem) && read_row(&lines, y, problem);
    char *extra = NULL;
    is_valid = is_valid && lines_next(&lines, &extra, problem);
    if (is_valid && extra) {
        is_valid = problem_refuse(problem, "a calibration has only two rows");
        lines_locate(&lines, problem);
    }
    fclose(lines.stream);
    if (is_valid)
        *map = (struct affine){x[0], x[1], y[0], y[1], {x[2], y[2]}};
    return is_valid;
}

bool calibration_file_write(const char *path, const struct affine *map)
{
    struct staged_file file;
    if (!staged_file_open(&file, path))
        return false;
    fprintf(
        file.stream,
        "# Written by moyun calibrate. The rows give x and y on the screen from x, y and 1 on the panel.\n"
        "%.6f %.6f %.6f\n%.6f %.6f %.6f\n",
        map->xx, map->xy, map->offset.x, map->yx, map->yy, map->offset.y);
    return staged_file_commit(&file);
}
