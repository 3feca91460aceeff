/*
 * Aim: move beads far faster than a front may advance, step only the paper near them, and never wait for the
 * GPU.
 *
 * Scheme: each tick reports where the beads are, and the CPU reads the newest report that is ready. A bead is
 * within a stride for each tick since of one that was seen, and a new one lies still until it must have been
 * seen. The CPU counts all within their reach as freshly wetted, as it does a dab's footprint. If every
 * report is late it takes the whole gust instead: a bead runs only under one, and lands in the first tick
 * that finds it outside.
 */
#include "air/runs.h"

#include "air/sources.h"
#include "gpu/buffer.h"
#include "util/random.h"

bool runs_init(struct runs *runs, const struct model *model)
{
    /* On a very fine grid beads shrink, which bounds their work and their loads. */
    float zoom = fmaxf(fmaxf(0.15F / model->cell_mm.x, 0.05F / model->pixel_mm.x), 1);
    *runs = (struct runs){
        .params = {.sheet_mm = vec2_scale(model->sheet_mm, zoom),
                   .cell_mm = vec2_scale(model->cell_mm, zoom),
                   .pixel_mm = vec2_scale(model->pixel_mm, zoom),
                   .width = model->width,
                   .height = model->height,
                   .pixels_a_cell = (float)((double)model->picture_width * model->picture_height /
                                            (model->width * model->height))},
        .zoom = zoom,
        .steer_program = gpu_program_compute(&shader_air_steer_comp, ""),
        .run_program = gpu_program_compute(&shader_air_run_comp, ""),
    };
    runs_forget(runs);
    return runs->steer_program && runs->run_program;
}

void runs_finish(struct runs *runs)
{
    glDeleteBuffers(1, &runs->beads);
    sightings_forget(&runs->sightings);
    gpu_block_finish(&runs->params_block);
    glDeleteProgram(runs->steer_program);
    glDeleteProgram(runs->run_program);
}

void runs_forget(struct runs *runs)
{
    static const uint32_t none[BEAD_LIMIT * BEAD_WORDS];
    gpu_buffer_replace(&runs->beads, BUFFER_BEADS, none, sizeof none, GL_DYNAMIC_COPY);
    sightings_forget(&runs->sightings);
}

/* The next stretch of a row of columns that have blown, after `*span`. */
static bool next_span(const struct stir *stir, struct box *span)
{
    int count = stir->width * stir->height;
    int first = span->top * stir->width + span->right;
    while (first < count && !stir->gusts[first].has_blown)
        first++;
    int x = first % stir->width;
    int y = first / stir->width;
    *span = (struct box){x, y, x, y + 1};
    while (first < count && span->right < stir->width && stir->gusts[y * stir->width + span->right].has_blown)
        span->right++;
    return first < count;
}

/* Filtering carries a gust half a column further. */
static struct vec2 low_corner_mm(const struct stir *stir, struct box span)
{
    return (struct vec2){(span.left - 0.5F) * stir->column_mm.x, (span.top - 0.5F) * stir->column_mm.y};
}

static struct vec2 high_corner_mm(const struct stir *stir, struct box span)
{
    return (struct vec2){(span.right + 0.5F) * stir->column_mm.x, (span.bottom + 0.5F) * stir->column_mm.y};
}

static struct box cells_between(const struct model *model, struct vec2 low_mm, struct vec2 high_mm)
{
    return box_around(low_mm, high_mm, (struct vec2){1 / model->cell_mm.x, 1 / model->cell_mm.y});
}

static struct box cells_under(const struct model *model, const struct stir *stir, struct box span)
{
    return cells_between(model, low_corner_mm(stir, span), high_corner_mm(stir, span));
}

static bool is_over_water(const struct sheet *sheet, const struct stir *stir)
{
    const struct tile_set *wet = &sheet->wet.active.cells;
    for (struct box span = {0}; next_span(stir, &span);) {
        struct box tiles = tile_set_tiles_in(wet, cells_under(&sheet->model, stir, span));
        for (int y = tiles.top; y < tiles.bottom; y++) {
            for (int x = tiles.left; x < tiles.right; x++) {
                if (tile_set_has(wet, x, y))
                    return true;
            }
        }
    }
    return false;
}

/* All that a bead can change within so many ticks of being in those cells. */
static void claim(const struct runs *runs, struct sheet *sheet, struct box cells, int ticks)
{
    const struct run_params *params = &runs->params;
    float reach_mm = ticks * BEAD_STRIDE_MM + BEAD_REACH_MM + params->cell_mm.x + params->pixel_mm.x;
    cells = box_grow(cells, (int)ceilf(reach_mm / fminf(params->cell_mm.x, params->cell_mm.y)));
    wet_tiles_add(&sheet->wet, cells);
    tile_set_add(&sheet->uncopied.pixels, wet_tiles_pixels(&sheet->wet, cells));
}

/* Returns whether there is any bead, or could be one in this tick. */
static bool claim_paper(const struct runs *runs, struct sheet *sheet, const struct stir *stir)
{
    struct bead_places places;
    if (!sightings_read(&runs->sightings, &places)) {
        for (struct box span = {0}; next_span(stir, &span);)
            claim(runs, sheet, cells_under(&sheet->model, stir, span), 1);
        return true;
    }
    for (int i = 0; i < places.count; i++) {
        struct vec2 at_mm = vec2_scale(places.at_mm[i], 1 / runs->zoom);
        claim(runs, sheet, cells_between(&sheet->model, at_mm, at_mm), places.age_ticks);
    }
    return places.count > 0 || places.age_ticks > 1 || is_over_water(sheet, stir);
}

static void aim_scouts(struct runs *runs, const struct stir *stir, struct random random)
{
    struct box all = {stir->width, stir->height, 0, 0};
    for (struct box span = {0}; next_span(stir, &span);)
        all = (struct box){clampi(span.left, 0, all.left), clampi(span.top, 0, all.top),
                           clampi(span.right, all.right, stir->width), span.bottom};
    runs->params.gust_low_mm = vec2_scale(low_corner_mm(stir, all), runs->zoom);
    runs->params.gust_high_mm = vec2_scale(high_corner_mm(stir, all), runs->zoom);
    runs->params.seed = (int)(random.state >> 1);
}

static void dispatch(GLuint program, int groups)
{
    glUseProgram(program);
    glDispatchCompute(groups, 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    gpu_barrier();
}

void runs_tick(struct runs *runs, struct sheet *sheet, const struct stir *stir,
               const struct gpu_texture *wind, int64_t number)
{
    if (!stir->has_gusts || !claim_paper(runs, sheet, stir)) {
        sightings_forget(&runs->sightings);
        return;
    }
    sheet_lay_dabs(sheet);
    aim_scouts(runs, stir, random_seeded(sheet->model.seed, (uint32_t)number));
    gpu_block_write(&runs->params_block, BLOCK_PARAMS, &runs->params, sizeof runs->params);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_BEADS, runs->beads);
    gpu_texture_sample(wind, SAMPLER_WIND);
    gpu_texture_sample(&sheet->paper, SAMPLER_PAPER);
    gpu_texture_sample(lattice_flow(&sheet->lattice), SAMPLER_FLOW);
    gpu_texture_store(lattice_flow(&sheet->lattice), IMAGE_FLOW, GL_WRITE_ONLY);
    gpu_texture_store(&sheet->touch.stain, IMAGE_RUN_STAIN, GL_READ_WRITE);
    sightings_begin(&runs->sightings);
    dispatch(runs->steer_program, 1);
    sightings_end(&runs->sightings);
    dispatch(runs->run_program, BEAD_LIMIT);
}
