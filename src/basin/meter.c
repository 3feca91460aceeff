#include "basin/meter.h"

#define SUMS_BYTES (sizeof(struct meter_sums) * 2 * METER_GROUPS)

bool meter_init(struct meter *meter)
{
    *meter = (struct meter){.program = gpu_program_compute(&shader_basin_meter_comp, ""),
                            .buffer = pass_buffer(SUMS_BYTES, NULL, GL_STREAM_READ)};
    return meter->program != 0;
}

void meter_finish(struct meter *meter)
{
    glDeleteSync(meter->done);
    glDeleteBuffers(1, &meter->buffer);
    glDeleteProgram(meter->program);
}

static void measure(struct meter *meter, const struct solver *solver, const struct film *film, int first_sum)
{
    pass_bind(BASIN_BUFFER_FACES, solver->faces);
    pass_bind(BASIN_BUFFER_OUT, meter->buffer);
    gpu_texture_sample(&film->ink, BASIN_SAMPLER_INK);
    glUseProgram(meter->program);
    glUniform2i(0, solver->width, solver->height);
    glUniform1i(1, first_sum);
    glUniform1f(2, film->params.cleared);
    pass_dispatch(METER_GROUPS, 1, 1);
}

void meter_before(struct meter *meter, const struct solver *solver, const struct film *film)
{
    measure(meter, solver, film, 0);
}

void meter_after(struct meter *meter, const struct solver *solver, const struct film *film)
{
    measure(meter, solver, film, METER_GROUPS);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glDeleteSync(meter->done);
    meter->done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

static struct reading add_up(const struct meter_sums *sums)
{
    double open_cells = 1e-9;
    for (int i = 0; i < METER_GROUPS; i++)
        open_cells += sums[i].open_cells;
    struct reading reading = {0};
    double mean = 0;
    double mean_square = 0;
    for (const struct meter_sums *sum = sums; sum < sums + METER_GROUPS; sum++) {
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

bool meter_is_ready(const struct meter *meter)
{
    return meter->done && glClientWaitSync(meter->done, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

bool meter_read(struct meter *meter, struct reading *reading)
{
    GLenum state = glClientWaitSync(meter->done, GL_SYNC_FLUSH_COMMANDS_BIT, 5 * NS_PER_S);
    glDeleteSync(meter->done);
    meter->done = NULL;
    if (state == GL_WAIT_FAILED)
        return false;
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, meter->buffer);
    const struct meter_sums *sums =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, SUMS_BYTES, GL_MAP_READ_BIT);
    if (!sums)
        return false;
    *reading = add_up(sums + METER_GROUPS);
    reading->divergence_before = add_up(sums).divergence;
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    return true;
}
