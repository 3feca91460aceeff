#include "air/sightings.h"

#include <string.h>

#include "gpu/buffer.h"

static const size_t report_bytes = BEAD_LIMIT * sizeof(struct vec2);

static void drop(struct sighting *sighting)
{
    glDeleteBuffers(1, &sighting->buffer);
    glDeleteSync(sighting->done);
    *sighting = (struct sighting){0};
}

void sightings_forget(struct sightings *sightings)
{
    for (int i = 0; i < BEAD_SIGHTINGS; i++)
        drop(&sightings->ago[i]);
}

void sightings_begin(struct sightings *sightings)
{
    drop(&sightings->ago[BEAD_SIGHTINGS - 1]);
    memmove(&sightings->ago[1], &sightings->ago[0], (BEAD_SIGHTINGS - 1) * sizeof *sightings->ago);
    sightings->ago[0] = (struct sighting){0};
    gpu_buffer_replace(&sightings->ago[0].buffer, BUFFER_SIGHTING, NULL, report_bytes, GL_STREAM_READ);
}

void sightings_end(struct sightings *sightings)
{
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    sightings->ago[0].done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

static bool read_places(const struct sighting *sighting, struct bead_places *places)
{
    if (!sighting->done)
        return true;
    if (glClientWaitSync(sighting->done, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED)
        return false;
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, sighting->buffer);
    const struct vec2 *at_mm =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)report_bytes, GL_MAP_READ_BIT);
    if (!at_mm)
        return false;
    for (int i = 0; i < BEAD_LIMIT; i++) {
        if (at_mm[i].x >= 0)
            places->at_mm[places->count++] = at_mm[i];
    }
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    return true;
}

bool sightings_read(const struct sightings *sightings, struct bead_places *places)
{
    places->count = 0;
    for (places->age_ticks = 1; places->age_ticks <= BEAD_SIGHTINGS; places->age_ticks++) {
        if (read_places(&sightings->ago[places->age_ticks - 1], places))
            return true;
    }
    return false;
}
