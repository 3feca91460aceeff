#include "basin/gauge.h"

#define SUMS_BYTES (sizeof(struct gauge_sums) * 2 * GAUGE_GROUPS)

bool gauge_init(struct gauge *gauge)
{
    *gauge = (struct gauge){.program = gpu_program_compute(&shader_basin_gauge_comp, ""),
                            .buffer = pass_buffer(SUMS_BYTES, NULL, GL_STREAM_READ)};
    return gauge->program != 0;
}

void gauge_finish(struct gauge *gauge)
{
    glDeleteSync(gauge->done);
    glDeleteBuffers(1, &gauge->buffer);
    glDeleteProgram(gauge->program);
}

static void measure(struct gauge *gauge, const struct solver *solver, const struct film *film, int first_sum)
{
    pass_bind(BASIN_BUFFER_FACES, solver->faces);
    pass_bind(BASIN_BUFFER_OUT, gauge->buffer);
    gpu_texture_sample(&film->ink, BASIN_SAMPLER_INK);
    glUseProgram(gauge->program);
    glUniform2i(0, solver->width, solver->height);
    glUniform1i(1, first_sum);
    glUniform1f(2, film->params.cleared);
    pass_dispatch(GAUGE_GROUPS, 1, 1);
}

void gauge_before(struct gauge *gauge, const struct solver *solver, const struct film *film)
{
    measure(gauge, solver, film, 0);
}

void gauge_after(struct gauge *gauge, const struct solver *solver, const struct film *film)
{
    measure(gauge, solver, film, GAUGE_GROUPS);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glDeleteSync(gauge->done);
    gauge->done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

static struct reading add_up(const struct gauge_sums *sums)
{
    double open_cells = 1e-9;
    for (int i = 0; i < GAUGE_GROUPS; i++)
        open_cells += sums[i].open_cells;
    struct reading reading = {0};
    double mean = 0;
    double mean_square = 0;
    for (const struct gauge_sums *sum = sums; sum < sums + GAUGE_GROUPS; sum++) {
        mean += sum->divergence / open_cells;
        mean_square += sum->divergence2 / open_cells;
        reading.mean_speed2 += sum->speed2 / open_cells;
        reading.top_speed = fmax(reading.top_speed, sqrtf(sum->top_speed2));
        reading.dense_ink += sum->ink.x / open_cells;
        reading.light_ink += sum->ink.y / open_cells;
    }
    reading.divergence = sqrt(fmax(mean_square - mean * mean, 0));
    return reading;
}

bool gauge_is_ready(const struct gauge *gauge)
{
    return gauge->done && glClientWaitSync(gauge->done, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

bool gauge_read(struct gauge *gauge, struct reading *reading)
{
    GLenum state = glClientWaitSync(gauge->done, GL_SYNC_FLUSH_COMMANDS_BIT, 5 * NS_PER_S);
    glDeleteSync(gauge->done);
    gauge->done = NULL;
    if (state == GL_WAIT_FAILED)
        return false;
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, gauge->buffer);
    const struct gauge_sums *sums =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, SUMS_BYTES, GL_MAP_READ_BIT);
    if (!sums)
        return false;
    *reading = add_up(sums + GAUGE_GROUPS);
    reading->divergence_before = add_up(sums).divergence;
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    return true;
}
