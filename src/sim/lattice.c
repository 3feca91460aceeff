#include "sim/lattice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/context.h"
#include "sim/model.h"
#include "util/alloc.h"

static void upload_pores(struct lattice *lattice, const struct lattice_spec *spec)
{
    const uint32_t wall = 0;
    const uint32_t drain = PASS_QUANTA / 2 | 1U << OWNER_SHIFT;
    uint32_t *pores = alloc_zeroed((size_t)(spec->width + 1) * (spec->height + 1), sizeof *pores);
    uint32_t *next = pores;
    const uint16_t *given = spec->pores;
    for (int y = 0; y <= spec->height; y++) {
        for (int x = 0; x <= spec->width; x++) {
            bool beyond_x = x == spec->width;
            bool beyond_y = y == spec->height;
            bool walled =
                (beyond_x && spec->edges_x != EDGE_OPEN) || (beyond_y && spec->edges_y != EDGE_OPEN);
            *next++ = walled ? wall : beyond_x || beyond_y ? drain : *given++;
        }
    }
    gpu_texture_init(&lattice->pores, GL_R32UI, spec->width + 1, spec->height + 1);
    gpu_texture_write(&lattice->pores, pores);
    free(pores);
}

static struct step_params with_edges(const struct lattice_spec *spec)
{
    struct step_params step = spec->step;
    step.width = spec->width;
    step.height = spec->height;
    step.before_x = spec->edges_x == EDGE_PERIODIC ? spec->width - 1 : spec->width;
    step.before_y = spec->edges_y == EDGE_PERIODIC ? spec->height - 1 : spec->height;
    step.after_x = spec->edges_x == EDGE_PERIODIC ? 0 : spec->width;
    step.after_y = spec->edges_y == EDGE_PERIODIC ? 0 : spec->height;
    return step;
}

/* A larger strip shares more fetches and links, but the boards' GPUs have registers for only one cell. */
static struct strip choose_strip(void)
{
    if (gpu_is_software())
        return (struct strip){2, TILE};
    return (struct strip){1, strstr(gpu_renderer_name(), "NVIDIA") ? 4 : 1};
}

static struct tile_program step_program(const struct lattice *lattice, bool with_slow_work)
{
    char defines[112];
    snprintf(defines, sizeof defines, "%s%s%s%s%s", with_slow_work ? "#define WITH_SLOW_WORK\n" : "",
             lattice->wind ? "#define WITH_AIR\n" : "",
             lattice->step.omega != 1 ? "#define WITH_STRESS\n" : "",
             lattice->step.rim_evaporation != 0 ? "#define WITH_RIM\n" : "",
             lattice->step.lid_speed != 0 ? "#define WITH_LID\n" : "");
    return tile_program_create(&shader_step_comp, defines, choose_strip());
}

bool lattice_init(struct lattice *lattice, const struct lattice_spec *spec)
{
    *lattice = (struct lattice){
        .width = spec->width,
        .height = spec->height,
        .step = with_edges(spec),
    };
    int rows = (spec->height + 1) * (spec->step.omega != 1 ? 2 : 1);
    if (!gpu_texture_fits("the lattice", spec->width + 1, rows))
        return false;
    for (int i = 0; i < 2; i++)
        gpu_texture_init(&lattice->flow[i], GL_RGBA32UI, spec->width + 1, rows);
    gpu_texture_init(&lattice->fixed_ink, GL_RGBA16UI, spec->width, spec->height);
    gpu_texture_init(&lattice->wash, GL_RGBA16F, spec->width, spec->height);
    upload_pores(lattice, spec);
    lattice->blank_program = gpu_program_compute(&shader_blank_comp, "");
    lattice->fast_program = step_program(lattice, false);
    lattice->slow_program = step_program(lattice, true);
    if (!lattice->blank_program || !lattice->fast_program.name || !lattice->slow_program.name)
        return false;
    lattice_blank(lattice);
    return true;
}

void lattice_finish(struct lattice *lattice)
{
    for (int i = 0; i < 2; i++)
        gpu_texture_finish(&lattice->flow[i]);
    gpu_texture_finish(&lattice->fixed_ink);
    gpu_texture_finish(&lattice->wash);
    gpu_texture_finish(&lattice->pores);
    gpu_block_finish(&lattice->params);
    glDeleteProgram(lattice->blank_program);
    glDeleteProgram(lattice->fast_program.name);
    glDeleteProgram(lattice->slow_program.name);
}

bool lattice_feel_wind(struct lattice *lattice, const struct gpu_texture *wind)
{
    lattice->wind = wind;
    glDeleteProgram(lattice->slow_program.name);
    lattice->slow_program = step_program(lattice, true);
    return lattice->slow_program.name != 0;
}

void lattice_blank(struct lattice *lattice)
{
    glUseProgram(lattice->blank_program);
    gpu_texture_sample(&lattice->pores, SAMPLER_PORES);
    gpu_texture_store(&lattice->flow[0], IMAGE_FLOW, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->flow[1], IMAGE_SPARE_FLOW, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->fixed_ink, IMAGE_FIXED, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->wash, IMAGE_WASH, GL_WRITE_ONLY);
    glDispatchCompute(divide_up(lattice->width + 1, TILE), divide_up(lattice->flow[0].height, TILE), 1);
    gpu_barrier();
}

static void step(struct lattice *lattice, struct tile_set *tiles, struct tile_program program)
{
    int from = lattice->current;
    lattice->current = !from;
    gpu_texture_sample(&lattice->flow[from], SAMPLER_FLOW);
    gpu_texture_store(&lattice->flow[!from], IMAGE_FLOW, GL_WRITE_ONLY);
    tile_set_run(tiles, program);
}

void lattice_tick(struct lattice *lattice, struct tile_set *tiles, struct tick tick)
{
    int64_t number = tick.number;
    lattice->step.advances = tick.advances;
    /* Multiples of the golden ratio fill 0 to 1 evenly. Eight bits keep the sums that use them exact. */
    lattice->step.dither = (float)((uint32_t)number * 0x9e3779b9U >> 24) / 256;
    lattice->step.running_s = model_running_s(number);
    gpu_block_write(&lattice->params, BLOCK_PARAMS, &lattice->step, sizeof lattice->step);
    gpu_texture_sample(&lattice->fixed_ink, SAMPLER_FIXED);
    gpu_texture_store(&lattice->fixed_ink, IMAGE_FIXED, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->wash, IMAGE_WASH, GL_WRITE_ONLY);
    if (lattice->wind)
        gpu_texture_sample(lattice->wind, SAMPLER_WIND);
    for (int i = 1; i < tick.steps; i++)
        step(lattice, tiles, lattice->fast_program);
    step(lattice, tiles, lattice->slow_program);
}
