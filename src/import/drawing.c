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
#define WORK_LIMIT_S 60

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
    signal(SIGVTALRM, give_up);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = processor_s}, NULL);
}

static GArray *read_marks(struct drawing *drawing, const char *path, struct vec2 sheet_mm)
{
    RsvgHandle *svg = document_load(path, &drawing->is_kanjivg);
    if (!svg)
        return NULL;
    drawing->pixel_mm = fmaxf(sheet_mm.x, sheet_mm.y) / SHEET_PX;
    float margins_mm = 2 * MARGIN_SHARE * fminf(sheet_mm.x, sheet_mm.y);
    struct vec2 room_mm = {sheet_mm.x - margins_mm, sheet_mm.y - margins_mm};
    struct vec2 page_px;
    g_autoptr(GByteArray) script =
        page_record(path, svg, vec2_scale(room_mm, 1 / drawing->pixel_mm), &page_px);
    g_object_unref(svg);
    if (!script)
        return NULL;
    drawing->origin_mm = vec2_scale(vec2_along(sheet_mm, page_px, -drawing->pixel_mm), 0.5F);
    return trace_script(path, script, page_px);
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
    drawing->marks = read_marks(drawing, path, sheet_mm);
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
