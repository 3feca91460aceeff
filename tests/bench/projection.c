/* Times one cycle of the basin's multigrid beside 40 Jacobi sweeps, and compares what each
 * leaves. */
#include <stdio.h>
#include <stdlib.h>

#include "../basin/faces.h"
#include "bench/measure.h"
#include "gpu/context.h"
#include "util/random.h"
#include "util/text.h"

enum { SWEEPS = 40, ROUNDS = 7 };

extern const struct shader_source shader_baseline_projection_comp;

struct rig {
    struct solver solver;
    struct gpu_texture pressures[2], divergence;
    GLuint divergence_program, sweep_program, gradient_program;
};

static GLuint baseline_program(const char *defines, const struct solver *solver)
{
    GLuint program = gpu_program_compute(&shader_baseline_projection_comp, defines);
    glProgramUniform2i(program, 0, solver->width, solver->height);
    return program;
}

static bool rig_init(struct rig *rig, int side)
{
    bool ready = solver_init(&rig->solver, side, side);
    gpu_texture_init(&rig->pressures[0], GL_R32UI, side, side);
    gpu_texture_init(&rig->pressures[1], GL_R32UI, side, side);
    gpu_texture_init(&rig->divergence, GL_R32UI, side, side);
    rig->divergence_program = baseline_program("", &rig->solver);
    rig->sweep_program = baseline_program("#define WITH_SWEEP\n", &rig->solver);
    rig->gradient_program = baseline_program("#define WITH_GRADIENT\n", &rig->solver);
    return ready;
}

static void baseline_dispatch(const struct rig *rig)
{
    glDispatchCompute(divide_up(rig->solver.width, 16), divide_up(rig->solver.height, 8), 1);
    gpu_barrier();
}

static void project_by_jacobi(const struct rig *rig)
{
    pass_bind(BASIN_BUFFER_FACES, rig->solver.faces);
    gpu_texture_store(&rig->pressures[0], 0, GL_WRITE_ONLY);
    gpu_texture_store(&rig->divergence, 1, GL_WRITE_ONLY);
    gpu_texture_sample(&rig->divergence, 1);
    glUseProgram(rig->divergence_program);
    baseline_dispatch(rig);
    glUseProgram(rig->sweep_program);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        gpu_texture_sample(&rig->pressures[sweep % 2], 0);
        gpu_texture_store(&rig->pressures[1 - sweep % 2], 0, GL_WRITE_ONLY);
        baseline_dispatch(rig);
    }
    gpu_texture_sample(&rig->pressures[SWEEPS % 2], 0);
    glUseProgram(rig->gradient_program);
    baseline_dispatch(rig);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

static void project_by_multigrid(const struct rig *rig)
{
    solver_cycle(&rig->solver);
}

typedef void projection(const struct rig *rig);

static double residual(const struct rig *rig, projection *project, const struct faces *faces)
{
    faces_write(faces, &rig->solver);
    double before = solver_divergence(&rig->solver);
    project(rig);
    return solver_divergence(&rig->solver) / before;
}

static bool leaves_less(const struct rig *rig, const char *name, velocity_field *field, void *context)
{
    struct faces faces = faces_of(rig->solver.width, rig->solver.height, field, context);
    double jacobi = residual(rig, project_by_jacobi, &faces);
    double multigrid = residual(rig, project_by_multigrid, &faces);
    free(faces.all);
    printf("residual, %-8s jacobi %.4f  multigrid %.4f\n", name, jacobi, multigrid);
    return multigrid < jacobi && jacobi < 1;
}

static double time_ms(const struct rig *rig, projection *project)
{
    int batch = gpu_is_software() ? 1 : 20;
    int64_t watch_ns = 0;
    measure_lap_ms(&watch_ns);
    double total_ms = 0;
    int count = 0;
    for (; total_ms < 60; count += batch) {
        for (int i = 0; i < batch; i++)
            project(rig);
        total_ms += measure_lap_ms(&watch_ns);
    }
    return total_ms / count;
}

/* They take turns, so that a machine whose speed drifts treats them alike. */
static void race(const struct rig *rig)
{
    double jacobi_ms[ROUNDS];
    double multigrid_ms[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        jacobi_ms[round] = time_ms(rig, project_by_jacobi);
        multigrid_ms[round] = time_ms(rig, project_by_multigrid);
    }
    double jacobi = measure_figure(jacobi_ms, ROUNDS).median_ms;
    double multigrid = measure_figure(multigrid_ms, ROUNDS).median_ms;
    printf("time, ms           jacobi %.4f  multigrid %.4f  ratio %.2f\n", jacobi, multigrid,
           multigrid / jacobi);
}

int main(int argc, char **argv)
{
    long double number = 0;
    if (argc != 2 || !text_to_number(argv[1], &number) || number < 16 || number > SOLVER_SIDE_LIMIT) {
        fprintf(stderr, "Usage: %s SIDE, from 16 to %d cells\n", argv[0], SOLVER_SIDE_LIMIT);
        return 2;
    }
    struct gpu_context gpu;
    if (!gpu_context_init_headless(&gpu)) {
        puts("skipped: there is no GLES 3.1 driver");
        return 77;
    }
    float side = (int)number;
    struct random random = random_seeded(1, 0);
    struct rig rig;
    printf("%s, %.0fx%.0f\n", gpu_renderer_name(), side, side);
    bool is_better = rig_init(&rig, (int)side) && leaves_less(&rig, "stirred", stirred_field, &side) &&
                     leaves_less(&rig, "rough", rough_field, &random);
    if (is_better)
        race(&rig);
    solver_finish(&rig.solver);
    is_better = is_better && glGetError() == GL_NO_ERROR;
    gpu_context_finish(&gpu);
    return is_better ? EXIT_SUCCESS : EXIT_FAILURE;
}
