/*
 * Aim: lines a pixel or two wide that last, though every resampling of a picture blurs it.
 *
 * Scheme: resample seldom. A step carries only a coarse, smooth map of where the water came from, and drops
 * spread by formula. The picture looks through both at ink that stays as it was. Before the map has folded
 * too finely for its grid, the ink settles: it is resampled once, as it lay at one moment. That is done a
 * band in each step, to even the load, while the map also records how the water has moved since that moment.
 *
 * Example: settling begins after step 20, and takes five steps. Until step 25 the picture looks through the
 * first shift at the old texture. From then on it looks through the second, five steps long, at the new one.
 */
#include "basin/film.h"

#include <stdio.h>

static const struct strip square = {2, 2}; /* of pixels, for one invocation */

static void init_textures(struct film *film)
{
    int width = (int)film->params.picture.x;
    int height = (int)film->params.picture.y;
    int across = MAP_PER_CELL * (film->velocity->width - 1) + 1;
    int down = MAP_PER_CELL * (film->velocity->height - 1) + 1;
    gpu_texture_init(&film->ink, GL_RGBA16F, width, height);
    gpu_texture_init(&film->spare_ink, GL_RGBA16F, width, height);
    gpu_texture_init(&film->lighting, GL_RGBA16F, film->velocity->width, film->velocity->height);
    for (size_t i = 0; i < LENGTH(film->maps); i++)
        gpu_texture_init(&film->maps[i], GL_RGBA16F, across, down);
    for (size_t i = 0; i < LENGTH(film->views); i++)
        gpu_texture_init(&film->views[i], GL_RGBA16F, across, down);
    pass_zero(&film->ink);
    pass_zero(&film->maps[0]);
    tile_set_init(&film->near_drops, width, height, false);
    film->params.pixel_uv = (struct vec2){1.0F / width, 1.0F / height};
    film->params.cell = (struct vec2){(float)width / (film->velocity->width - 1),
                                      (float)height / (film->velocity->height - 1)};
    film->params.map_scale = (struct vec2){(across - 1.0F) / across / width, (down - 1.0F) / down / height};
    film->params.map_origin = (struct vec2){0.5F / across, 0.5F / down};
}

static bool program_init(struct film_program *program, const struct shader_source *source,
                         const char *defines)
{
    char with_drops[64];
    snprintf(with_drops, sizeof with_drops, "%s#define WITH_DROPS\n", defines);
    program->everywhere = gpu_program_compute(source, defines);
    program->near_drops = tile_program_create(source, with_drops, square);
    return program->everywhere && program->near_drops.name;
}

bool film_init(struct film *film, const struct gpu_texture *velocity, const struct film_params *look)
{
    *film = (struct film){
        .velocity = velocity,
        .params = *look,
        .drift_program = gpu_program_compute(&shader_basin_drift_comp, ""),
        .light_program = gpu_program_compute(&shader_basin_light_comp, ""),
        .view_program = gpu_program_compute(&shader_basin_view_comp, ""),
    };
    init_textures(film);
    const char *debug = look->view ? "#define WITH_DEBUG\n" : "";
    return film->drift_program && film->light_program && film->view_program &&
           program_init(&film->settle_program, &shader_basin_settle_comp, "") &&
           program_init(&film->shade_program, &shader_basin_shade_comp, debug);
}

void film_finish(struct film *film)
{
    gpu_texture_finish(&film->ink);
    gpu_texture_finish(&film->spare_ink);
    gpu_texture_finish(&film->lighting);
    for (size_t i = 0; i < LENGTH(film->maps); i++)
        gpu_texture_finish(&film->maps[i]);
    for (size_t i = 0; i < LENGTH(film->views); i++)
        gpu_texture_finish(&film->views[i]);
    tile_set_finish(&film->near_drops);
    gpu_block_finish(&film->params_block);
    glDeleteProgram(film->drift_program);
    glDeleteProgram(film->light_program);
    glDeleteProgram(film->view_program);
    glDeleteProgram(film->settle_program.everywhere);
    glDeleteProgram(film->settle_program.near_drops.name);
    glDeleteProgram(film->shade_program.everywhere);
    glDeleteProgram(film->shade_program.near_drops.name);
}

static void bind_moment(struct film *film, const struct film_moment *moment)
{
    gpu_block_write(&film->params_block, BLOCK_PARAMS, &moment->params, sizeof moment->params);
    gpu_texture_sample(film->velocity, BASIN_SAMPLER_VELOCITY);
    gpu_texture_sample(&film->maps[moment->map], BASIN_SAMPLER_MAP);
    gpu_texture_sample(&film->views[moment->view], BASIN_SAMPLER_VIEW);
    gpu_texture_sample(&film->ink, BASIN_SAMPLER_INK);
}

void film_bind(struct film *film)
{
    bind_moment(film, &(struct film_moment){film->params, film->map, film->view});
}

void film_drift(struct film *film)
{
    film_bind(film);
    do
        film->map = (film->map + 1) % (int)LENGTH(film->maps);
    while (film->is_settling && film->map == film->settling.map);
    pass_fill(film->drift_program, &film->maps[film->map]);
    film->params.map_weights = (struct vec2){1, 0};
    film->params.settling_weight = 1;
    film->has_view = false;
}

/* What is less than a level would be rounded away, so it waits. */
void film_clear_by(struct film *film, double amount)
{
    film->cleared += amount;
    film->params.cleared = (float)(floor(film->cleared * FILM_LEVELS) / FILM_LEVELS);
}

static struct film_moment present_moment(struct film *film)
{
    if (!film->has_view) {
        film->view = !film->settling.view;
        film_bind(film);
        pass_fill(film->light_program, &film->lighting);
        gpu_texture_sample(&film->lighting, BASIN_SAMPLER_LIGHTING);
        pass_fill(film->view_program, &film->views[film->view]);
        film->has_view = true;
    }
    return (struct film_moment){film->params, film->map, film->view};
}

/* Around its centre, after all the later drops have pushed it. */
static float drop_reach(const struct film_params *params, int index)
{
    float reach = sqrtf(params->drops[index].area) + 2 * params->cell.x;
    for (const struct drop *later = &params->drops[index + 1]; later < params->drops + params->drop_count;
         later++) {
        float apart = vec2_distance(later->centre, params->drops[index].centre);
        float gap = fmaxf(apart - reach, 0);
        float radius = sqrtf(later->area);
        reach = fminf(reach + hypotf(gap, radius) - gap, apart + hypotf(apart + reach, radius));
    }
    return reach;
}

static void run_near_drops(struct film *film, const struct film_params *params, struct tile_program program)
{
    tile_set_empty(&film->near_drops);
    for (int i = 0; i < params->drop_count; i++) {
        const struct vec2 both_ways = {1, 1};
        struct vec2 centre = params->drops[i].centre;
        float reach = drop_reach(params, i);
        if (params->drops[i].area > 0)
            tile_set_add(&film->near_drops, box_around(vec2_along(centre, both_ways, -reach),
                                                       vec2_along(centre, both_ways, reach), both_ways));
    }
    tile_set_run(&film->near_drops, program);
}

static void draw_rows(GLuint program, const struct gpu_texture *target, int rows)
{
    pass_run(program, divide_up(target->width, square.columns), divide_up(rows, square.rows));
}

static void draw_all(struct film *film, const struct film_program *program, const struct gpu_texture *target)
{
    struct film_moment moment = present_moment(film);
    bind_moment(film, &moment);
    gpu_texture_store(target, BASIN_IMAGE_OUT, GL_WRITE_ONLY);
    draw_rows(program->everywhere, target, target->height);
    run_near_drops(film, &moment.params, program->near_drops);
}

void film_shade(struct film *film, const struct gpu_texture *picture)
{
    draw_all(film, &film->shade_program, picture);
}

const struct gpu_texture *film_as_it_floats(struct film *film)
{
    draw_all(film, &film->settle_program, &film->spare_ink);
    film->settling.params.first_row = 0;
    return &film->spare_ink;
}

void film_begin_settling(struct film *film)
{
    film->settling = present_moment(film);
    film->is_settling = true;
    film->settled_share = 0;
    film->params.settling_weight = 0;
    for (int i = 0; i < film->params.drop_count; i++)
        film->params.drops[i].settling_area = film->params.drops[i].area;
}

static void end_settling(struct film *film)
{
    struct gpu_texture settled = film->spare_ink;
    film->spare_ink = film->ink;
    film->ink = settled;
    film_clear_by(film, -film->settling.params.cleared);
    film->params.map_weights = (struct vec2){0, film->params.settling_weight};
    for (int i = 0; i < film->params.drop_count; i++)
        film->params.drops[i].area -= film->params.drops[i].settling_area;
    film->is_settling = film->has_view = false;
}

void film_settle_further(struct film *film, float share)
{
    const int group_rows = BASIN_GROUP * square.rows;
    if (!film->is_settling)
        return;
    /* The tiles near drops come last, in a step of their own. */
    bool finishes = film->settled_share == 1 || share >= 1;
    film->settled_share = fminf(film->settled_share + share, 1);
    struct film_params *params = &film->settling.params;
    int rows = group_rows * (int)ceilf(film->settled_share * film->ink.height / group_rows);
    bind_moment(film, &film->settling);
    gpu_texture_store(&film->spare_ink, BASIN_IMAGE_OUT, GL_WRITE_ONLY);
    if (rows > params->first_row)
        draw_rows(film->settle_program.everywhere, &film->spare_ink, rows - params->first_row);
    params->first_row = rows;
    if (finishes) {
        run_near_drops(film, params, film->settle_program.near_drops);
        end_settling(film);
    }
}

void film_settle(struct film *film)
{
    film_begin_settling(film);
    film_settle_further(film, 1);
}

void film_abandon(struct film *film)
{
    film->params.drop_count = 0;
    film->params.map_weights = (struct vec2){0};
    film->is_settling = film->has_view = false;
}
