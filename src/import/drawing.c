#include "import/drawing.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "import/document.h"
#include "import/page.h"
#include "import/trace.h"
#include "util/log.h"

#define SHEET_PX 1600      /* along its longer side */
#define MARGIN_SHARE 0.04F /* of its shorter side */
#define WORK_LIMIT_S 30

static void give_up(int signal_number G_GNUC_UNUSED)
{
    static const char message[] =
        "moyun-import: error: the drawing is too intricate: not read in " G_STRINGIFY(
            WORK_LIMIT_S) " seconds\n";
    ssize_t written G_GNUC_UNUSED = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_FAILURE);
}

/* Style sheets and dashes can multiply librsvg's work in ways that no count of elements foresees. */
static void limit_work(int processor_s)
{
    signal(SIGPROF, give_up);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = processor_s}, NULL);
}

static void fit_and_trace(struct drawing *drawing, const char *path, RsvgHandle *svg, struct vec2 sheet_mm)
{
    drawing->pixel_mm = fmaxf(sheet_mm.x, sheet_mm.y) / SHEET_PX;
    float margins_mm = 2 * MARGIN_SHARE * fminf(sheet_mm.x, sheet_mm.y);
    struct vec2 room_mm = {sheet_mm.x - margins_mm, sheet_mm.y - margins_mm};
    struct page page;
    if (!page_fit(&page, svg, vec2_scale(room_mm, 1 / drawing->pixel_mm))) {
        log_error("%s: nothing to paint: the page has no area", path);
        return;
    }
    drawing->origin_mm = vec2_scale(vec2_along(sheet_mm, page.size_px, -drawing->pixel_mm), 0.5F);
    drawing->marks = trace_page(path, svg, &page);
}

static void drop_blank_marks(GArray *marks)
{
    gsize count = 0;
    g_autofree struct mark *all = g_array_steal(marks, &count);
    for (gsize i = 0; i < count; i++) {
        if (mark_tone(&all[i]) >= PAPER_TONE)
            g_array_append_val(marks, all[i]);
        else
            mark_finish(&all[i]);
    }
}

bool drawing_load(struct drawing *drawing, const char *path, struct vec2 sheet_mm)
{
    limit_work(WORK_LIMIT_S);
    *drawing = (struct drawing){0};
    RsvgHandle *svg = document_load(path, &drawing->is_kanjivg);
    if (svg) {
        fit_and_trace(drawing, path, svg, sheet_mm);
        g_object_unref(svg);
    }
    limit_work(0);
    if (!drawing->marks)
        return false;
    drop_blank_marks(drawing->marks);
    if (drawing->marks->len > 0)
        return true;
    log_error("%s: nothing to paint: no line or shape on the page is darker than the paper", path);
    drawing_finish(drawing);
    return false;
}

void drawing_finish(struct drawing *drawing)
{
    g_clear_pointer(&drawing->marks, g_array_unref);
}
