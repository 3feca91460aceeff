#include "painter/drawing.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/text.h"

static bool is_svg(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (text_same_name(dot, ".svg") || text_same_name(dot, ".svgz"));
}

static bool check_file(int file, const char *name, struct problem *problem)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return problem_refuse(problem, "%s is not a plain file", name);
    return status.st_size <= DRAWING_SIZE_LIMIT_MIB << 20 ||
           problem_refuse(problem, "%s is larger than %d MiB; split it", name, DRAWING_SIZE_LIMIT_MIB);
}

bool drawing_open(struct stroke_reader *reader, int file, const char *name, struct settings *settings,
                  struct problem *problem)
{
    FILE *stream = fdopen(file, "r");
    if (!stream) {
        problem_describe(problem, "cannot read %s: %s", name, strerror(errno));
        close(file);
        return false;
    }
    rewind(stream);
    if (check_file(file, name, problem) && stroke_reader_init(reader, stream, name, settings, problem))
        return true;
    fclose(stream);
    return false;
}

bool drawing_read_rest(struct score *score, struct stroke_reader *reader, struct brush_spec brush,
                       struct problem *problem)
{
    reader->brush = brush;
    bool is_read = score_read(score, reader, problem);
    fclose(reader->lines.stream);
    return is_read;
}

static void keep_first_picture(struct score *score, int64_t longest_pause_ns)
{
    size_t kept = 0;
    int64_t cut_ns = 0;
    for (size_t i = 0; i < score->count && (kept == 0 || score->events[i].kind == STROKE_CONTACT); i++) {
        struct stroke_event event = score->events[i];
        int64_t latest_ns = kept ? score->events[kept - 1].contact.time_ns + longest_pause_ns : 0;
        if (event.contact.time_ns - cut_ns > latest_ns)
            cut_ns = event.contact.time_ns - latest_ns;
        event.contact.time_ns -= cut_ns;
        if (event.kind == STROKE_CONTACT)
            score->events[kept++] = event;
    }
    score->count = kept;
}

bool drawing_read(struct score *score, const char *path, const struct settings *settings,
                  struct brush_spec brush, struct problem *problem)
{
    if (is_svg(path))
        return problem_refuse(problem, "%s is an SVG; turn it into a stroke file with moyun-import", path);
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC); /* a pipe is not waited for */
    if (file < 0)
        return problem_refuse(problem, "cannot read %s: %s", path, strerror(errno));
    struct settings ignored = *settings; /* the exhibit keeps its own paper and ink */
    struct stroke_reader reader;
    if (!drawing_open(&reader, file, path, &ignored, problem) ||
        !drawing_read_rest(score, &reader, brush, problem))
        return false;
    /* A pause is for ink to dry, so one much longer than that is only somebody walking away. */
    keep_first_picture(score, nanoseconds_of(1.5 * settings->paper.drying_s));
    if (score->count == 0)
        return problem_refuse(problem, "%s has no strokes", path);
    return score_end_ns(score) <= NS_PER_S * 60 * DRAWING_TIME_LIMIT_MIN ||
           problem_refuse(problem, "%s takes more than %d minutes to paint", path, DRAWING_TIME_LIMIT_MIN);
}

static struct page page_around_ink(const struct score *score)
{
    const float margins = 1.15F;
    const float least_mm = 50;
    struct vec2 low = score->events[0].contact.position_mm;
    struct vec2 high = low;
    float widest_mm = 0;
    for (size_t i = 0; i < score->count; i++) {
        const struct contact *contact = &score->events[i].contact;
        if (contact->phase != CONTACT_DOWN && contact->phase != CONTACT_MOVE)
            continue;
        low = (struct vec2){fminf(low.x, contact->position_mm.x), fminf(low.y, contact->position_mm.y)};
        high = (struct vec2){fmaxf(high.x, contact->position_mm.x), fmaxf(high.y, contact->position_mm.y)};
        widest_mm = fmaxf(widest_mm, contact->brush.width_mm);
    }
    return (struct page){vec2_mix(low, high, 0.5F),
                         {fmaxf(margins * (high.x - low.x + widest_mm), least_mm),
                          fmaxf(margins * (high.y - low.y + widest_mm), least_mm)}};
}

void drawing_place(struct contact *contact, struct page page, struct vec2 sheet_mm)
{
    float scale = fminf(sheet_mm.x / page.size_mm.x, sheet_mm.y / page.size_mm.y);
    contact->position_mm =
        vec2_along(vec2_scale(sheet_mm, 0.5F), vec2_sub(contact->position_mm, page.centre_mm), scale);
    contact->brush.width_mm *= scale;
    *contact = contact_within_limits(contact, sheet_mm);
}

void drawing_fit(struct score *score, struct vec2 sheet_mm)
{
    struct page page = score->sheet_mm.x > 0 ? page_of_sheet(score->sheet_mm) : page_around_ink(score);
    for (size_t i = 0; i < score->count; i++)
        drawing_place(&score->events[i].contact, page, sheet_mm);
    score->sheet_mm = sheet_mm;
}
