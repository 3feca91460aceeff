/*
 * Aim: a whole multigrid cycle in as few dispatches as can be, since each is a kernel job on a Pi.
 *
 * Scheme: nothing is smoothed on the way up, so one dispatch can gather the divergence for every level. One
 * group solves all the levels that fit in its shared memory. Each finer level then takes one dispatch, and
 * the last subtracts the gradient. A further cycle starts afresh from the corrected velocity.
 *
 * Example: 192x108 is gather, fold (24x14 to 1x1), refine (48x27, 96x54, 192x108) and subtract: six.
 */
#include "basin/solver.h"

static int cells_of(struct solver_level level)
{
    return level.width * level.height;
}

static struct solver_params plan_levels(int width, int height)
{
    struct solver_params params = {
        .levels = {{.width = width, .height = height}}, .folded = 1, .half_sweeps = SOLVER_HALF_SWEEPS};
    do {
        struct solver_level fine = params.levels[params.last];
        params.levels[++params.last] = (struct solver_level){
            divide_up(fine.width, 2), divide_up(fine.height, 2), .first = fine.first + cells_of(fine)};
    } while (params.last < 2 || cells_of(params.levels[params.last]) > 1);
    while (params.levels[params.last].first - params.levels[params.folded].first >= SOLVER_FOLDED_CELLS)
        params.folded++;
    return params;
}

bool solver_init(struct solver *solver, int width, int height)
{
    struct solver_params params = plan_levels(width, height);
    size_t cells = params.levels[params.last].first + 1;
    *solver = (struct solver){
        .width = width,
        .height = height,
        .faces = pass_buffer(sizeof(float[4]) * (width + 1) * (height + 1), NULL, GL_DYNAMIC_COPY),
        .equations = pass_buffer(sizeof(float[4]) * cells, NULL, GL_DYNAMIC_COPY),
        .pressure = pass_buffer(sizeof(float) * (1 + cells), NULL, GL_DYNAMIC_COPY),
        .params = params,
        .gather_program = gpu_program_compute(&shader_basin_gather_comp, ""),
        .fold_program = gpu_program_compute(&shader_basin_fold_comp, ""),
        .refine_program = gpu_program_compute(&shader_basin_refine_comp, ""),
        .subtract_program = gpu_program_compute(&shader_basin_subtract_comp, ""),
    };
    gpu_texture_init(&solver->velocity, GL_RGBA16F, width + 1, height + 1);
    pass_zero(&solver->velocity);
    gpu_block_write(&solver->params_block, BLOCK_PARAMS, &params, sizeof params);
    return solver->gather_program && solver->fold_program && solver->refine_program &&
           solver->subtract_program;
}

void solver_finish(struct solver *solver)
{
    glDeleteBuffers(3, (GLuint[]){solver->faces, solver->equations, solver->pressure});
    gpu_texture_finish(&solver->velocity);
    gpu_block_finish(&solver->params_block);
    glDeleteProgram(solver->gather_program);
    glDeleteProgram(solver->fold_program);
    glDeleteProgram(solver->refine_program);
    glDeleteProgram(solver->subtract_program);
}

void solver_cycle(const struct solver *solver)
{
    gpu_block_bind(&solver->params_block, BLOCK_PARAMS);
    pass_bind(BASIN_BUFFER_FACES, solver->faces);
    pass_bind(BASIN_BUFFER_EQUATIONS, solver->equations);
    pass_bind(BASIN_BUFFER_PRESSURE, solver->pressure);
    glUseProgram(solver->gather_program);
    pass_dispatch(solver->width, solver->height, SOLVER_TILE);
    glUseProgram(solver->fold_program);
    pass_dispatch(1, 1, 1);
    glUseProgram(solver->refine_program);
    for (int number = solver->params.folded - 1; number >= 0; number--) {
        struct solver_level level = solver->params.levels[number];
        glUniform1i(0, number);
        pass_dispatch(level.width, level.height, SOLVER_TILE - 2 * SOLVER_HALO);
    }
    pass_fill(solver->subtract_program, &solver->velocity);
}

/* What one step leaves, the next takes up. So this is no steady leak, and ink shows none of it. */
int solver_cycles_needed(int cycles, double before, double after)
{
    const double tolerance_per_s = 0.02;
    const int most_cycles = 2;
    double left_by_each = pow(after / before, 1.0 / cycles);
    int needed = 1;
    while (needed < most_cycles && before * pow(left_by_each, needed) > tolerance_per_s)
        needed++;
    return needed;
}
