/* One group takes the mean off the inflow, and solves all the coarsest levels in its shared memory. */
#include "shaders/basin_solver.glsl"

layout(local_size_x = SOLVER_GROUP) in;

shared float inflows[SOLVER_FOLDED_CELLS], pressures[SOLVER_FOLDED_CELLS];
shared uint opens[SOLVER_FOLDED_CELLS];

void meet()
{
    memoryBarrierShared();
    barrier();
}

/* As it lies in shared memory. */
solver_level folded_level(int number)
{
    solver_level level = params.levels[number];
    level.first -= params.levels[params.folded].first;
    return level;
}

ivec2 point_of(int index, int width)
{
    int row = int((float(index) + 0.5) / float(width));
    return ivec2(index - row * width, row);
}

/* A closed basin has a pressure only if its inflows sum to nothing, and a finger that crosses the rim upsets that. */
float find_mean(vec2 sums)
{
    int own = int(gl_LocalInvocationID.x);
    pressures[own] = sums.x;
    pressures[own + SOLVER_GROUP] = sums.y;
    for (int apart = SOLVER_GROUP / 2; apart > 0; apart /= 2) {
        meet();
        if (own < apart) {
            pressures[own] += pressures[own + apart];
            pressures[own + SOLVER_GROUP] += pressures[own + SOLVER_GROUP + apart];
        }
    }
    meet();
    return pressures[0] / max(pressures[SOLVER_GROUP], 1.0);
}

/* Returns the mean that it took off. The loops have a fixed length, so that all the reads are under way at once. */
float load(solver_level top)
{
    const int SHARE = SOLVER_TILE * SOLVER_TILE / SOLVER_GROUP;
    int count = top.width * top.height;
    Equation own[SHARE];
    vec2 sums = vec2(0);
    for (int turn = 0; turn < SHARE; turn++) {
        int i = turn * SOLVER_GROUP + int(gl_LocalInvocationID.x);
        own[turn] = stored_equation(top.first + min(i, count - 1));
        sums += float(i < count) * vec2(own[turn].inflow, own[turn].water);
    }
    float mean = find_mean(sums);
    /* What lands beyond the top level is overwritten as the others are made. */
    for (int turn = 0; turn < SHARE; turn++) {
        int i = turn * SOLVER_GROUP + int(gl_LocalInvocationID.x);
        inflows[i] = own[turn].inflow - mean * own[turn].water;
        opens[i] = own[turn].open;
    }
    meet();
    return mean;
}

Equation shared_equation(solver_level level, ivec2 at)
{
    int index = index_on(level, at);
    return if_on(level, at, Equation(inflows[index], opens[index], 0.0));
}

vec4 pressures_around(solver_level level, ivec2 at)
{
    ivec4 around = indices_around(level, at);
    return vec4(pressures[around.x], pressures[around.y], pressures[around.z], pressures[around.w]);
}

void coarsen(solver_level fine, solver_level coarse)
{
    for (int i = int(gl_LocalInvocationID.x); i < coarse.width * coarse.height; i += SOLVER_GROUP) {
        ivec2 at = 2 * point_of(i, coarse.width);
        Equation sum = merged(shared_equation(fine, at), shared_equation(fine, at + ivec2(1, 0)),
                              shared_equation(fine, at + ivec2(0, 1)), shared_equation(fine, at + 1));
        inflows[coarse.first + i] = sum.inflow;
        opens[coarse.first + i] = sum.open;
        pressures[coarse.first + i] = 0.0;
    }
    meet();
}

void divide(solver_level coarse, solver_level fine)
{
    for (int i = int(gl_LocalInvocationID.x); i < coarse.width * coarse.height; i += SOLVER_GROUP) {
        ivec2 at = point_of(i, coarse.width);
        vec4 four = divided(pressures[coarse.first + i], pressures_around(coarse, at), opens[coarse.first + i]);
        /* Backwards, so that a real cell overwrites what one beyond the walls put in its place. */
        for (int part = 3; part >= 0; part--)
            pressures[index_on(fine, 2 * at + ivec2(part & 1, part >> 1))] = four[part];
    }
    meet();
}

void relax(solver_level level, int turn)
{
    int pairs = (level.width + 1) / 2;
    for (int i = int(gl_LocalInvocationID.x); i < pairs * level.height; i += SOLVER_GROUP) {
        ivec2 at = point_of(i, pairs);
        at.x = 2 * at.x + ((at.y + turn) & 1);
        int index = index_on(level, at);
        if (at.x < level.width)
            pressures[index] = relaxed(pressures[index], pressures_around(level, at), inflows[index], opens[index], turn);
    }
    meet();
}

void main()
{
    solver_level top = params.levels[params.folded];
    float mean = load(top);
    for (int number = params.folded; number < params.last; number++)
        coarsen(folded_level(number), folded_level(number + 1));
    for (int number = params.last - 1; number >= params.folded; number--) {
        solver_level level = folded_level(number);
        divide(folded_level(number + 1), level);
        for (int turn = 0; turn < SOLVER_HALF_SWEEPS; turn++)
            relax(level, turn);
    }
    for (int i = int(gl_LocalInvocationID.x); i < top.width * top.height; i += SOLVER_GROUP)
        pressure[top.first + i] = pressures[i];
    if (gl_LocalInvocationID.x == 0u)
        mean_inflow = mean;
}
