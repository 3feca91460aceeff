#include "faces.h"

#include <stdlib.h>
#include <string.h>

#include "util/alloc.h"
#include "util/random.h"

static struct faces faces_zeroed(int width, int height)
{
    return (struct faces){width, height,
                          alloc_zeroed((size_t)(width + 1) * (height + 1), sizeof(struct face))};
}

static GLsizeiptr bytes_of(const struct faces *faces)
{
    return (GLsizeiptr)sizeof(struct face) * (faces->width + 1) * (faces->height + 1);
}

struct faces faces_of(int width, int height, velocity_field *field, void *context)
{
    struct faces faces = faces_zeroed(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float u = x ? field((struct vec2){x, y + 0.5F}, context).x : 0;
            float v = y ? field((struct vec2){x + 0.5F, y}, context).y : 0;
            *face_at(&faces, x, y) = (struct face){u, v, x > 0, y > 0};
        }
    }
    return faces;
}

struct vec2 rough_field(struct vec2 at, void *context)
{
    (void)at;
    float speed = random_bell(context);
    return (struct vec2){speed, speed};
}

struct vec2 stirred_field(struct vec2 at, void *context)
{
    at = vec2_scale(at, 1 / *(const float *)context);
    struct vec2 velocity = {sinf(PI * at.x) * cosf(5 * at.y), sinf(PI * at.y) * cosf(9 * at.x)};
    for (int i = 0; i < 3; i++) {
        float away = vec2_distance(at, (struct vec2){0.25F + 0.23F * i, 0.6F - 0.17F * i}) / 0.02F;
        velocity = vec2_along(velocity, vec2_heading(2.0F * i), 10 / (1 + away * away * away * away));
    }
    return velocity;
}

/* Both go through another buffer. NVIDIA's driver moves one that the CPU touches into the CPU's memory, for
 * good. */
static void copy_faces(GLuint from, GLuint to, const struct faces *faces)
{
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_READ_BUFFER, from);
    glBindBuffer(GL_COPY_WRITE_BUFFER, to);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes_of(faces));
}

struct faces faces_read(const struct solver *solver)
{
    struct faces faces = faces_zeroed(solver->width, solver->height);
    GLuint go_between = pass_buffer(bytes_of(&faces), NULL, GL_STREAM_READ);
    copy_faces(solver->faces, go_between, &faces);
    memcpy(faces.all, glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, bytes_of(&faces), GL_MAP_READ_BIT),
           bytes_of(&faces));
    glDeleteBuffers(1, &go_between);
    return faces;
}

void faces_write(const struct faces *faces, const struct solver *solver)
{
    GLuint go_between = pass_buffer(bytes_of(faces), faces->all, GL_STREAM_DRAW);
    copy_faces(go_between, solver->faces, faces);
    glDeleteBuffers(1, &go_between);
}

void faces_write_texture(const struct faces *faces, const struct gpu_texture *velocity)
{
    gpu_texture_write(velocity, faces->all);
}

double solver_divergence(const struct solver *solver)
{
    struct faces faces = faces_read(solver);
    double sum = 0;
    double squares = 0;
    double cells = 0;
    for (int y = 0; y < faces.height; y++) {
        for (int x = 0; x < faces.width; x++) {
            const struct face *own = face_at(&faces, x, y);
            const struct face *right = face_at(&faces, x + 1, y);
            const struct face *below = face_at(&faces, x, y + 1);
            bool is_water = own->left_open + own->top_open + right->left_open + below->top_open > 0;
            double outflow = is_water * ((double)right->u - own->u + below->v - own->v);
            sum += outflow;
            squares += outflow * outflow;
            cells += is_water;
        }
    }
    free(faces.all);
    return sqrt(squares / cells - pow(sum / cells, 2));
}
