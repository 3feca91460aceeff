#include "air/wind.h"

#include <stdlib.h>

#include "air/sources.h"
#include "gpu/buffer.h"
#include "gpu/program.h"
#include "util/alloc.h"

static size_t column_count(const struct wind *wind)
{
    return (size_t)wind->params.width * wind->params.height;
}

static size_t population_bytes(const struct wind *wind)
{
    return column_count(wind) * wind->params.layers * AIR_DIRECTIONS * sizeof(float);
}

bool wind_init(struct wind *wind, const struct wind_params *params)
{
    *wind = (struct wind){.params = *params, .program = gpu_program_compute(&shader_air_wind_comp, "")};
    wind->zeros = alloc_zeroed(1, population_bytes(wind));
    gpu_texture_init(&wind->surface, GL_RGBA16F, params->width, params->height);
    wind_make_still(wind);
    return wind->program != 0;
}

void wind_finish(struct wind *wind)
{
    glDeleteBuffers(2, wind->populations);
    glDeleteBuffers(1, &wind->columns);
    gpu_texture_finish(&wind->surface);
    gpu_block_finish(&wind->params_block);
    glDeleteProgram(wind->program);
    free(wind->zeros);
}

void wind_make_still(struct wind *wind)
{
    for (int i = 0; i < 2; i++)
        gpu_buffer_replace(&wind->populations[i], BUFFER_AIR, wind->zeros, population_bytes(wind),
                           GL_DYNAMIC_COPY);
    wind_set_columns(wind, wind->zeros);
    gpu_texture_write(&wind->surface, wind->zeros);
}

void wind_set_columns(struct wind *wind, const struct air_column *columns)
{
    gpu_buffer_replace(&wind->columns, BUFFER_COLUMNS, columns, column_count(wind) * sizeof *columns,
                       GL_STREAM_DRAW);
}

void wind_run(struct wind *wind, int steps)
{
    const struct wind_params *params = &wind->params;
    glUseProgram(wind->program);
    gpu_block_write(&wind->params_block, BLOCK_PARAMS, params, sizeof *params);
    gpu_texture_store(&wind->surface, IMAGE_WIND, GL_WRITE_ONLY);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_COLUMNS, wind->columns);
    for (int i = 0; i < steps; i++) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_AIR, wind->populations[wind->current]);
        wind->current = !wind->current;
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_NEXT_AIR, wind->populations[wind->current]);
        glDispatchCompute(divide_up(params->width, GROUP_SIZE), params->height, params->layers);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        gpu_barrier();
    }
}
