/* Sets up the equation of each cell from its faces, and of each coarser level as far as the first folded one. */
#define EQUATION_ACCESS coherent /* it reads what others in its group wrote */
#include "shaders/basin_faces.glsl"
#include "shaders/basin_solver.glsl"

layout(local_size_x = SOLVER_GROUP) in;

void store(solver_level level, ivec2 at, Equation equation)
{
    equations[index_on(level, at)] = uvec4(floatBitsToUint(vec2(equation.inflow, equation.water)), equation.open, 0);
}

Equation set_up(solver_level level, ivec2 at)
{
    if (!is_on(level, at))
        return Equation(0.0, 0u, 0.0);
    Balance balance = balance_of(at, level.width);
    Equation equation = Equation(-balance.outflow, packUnorm4x8(balance.open), balance.is_water);
    store(level, at, equation);
    return equation;
}

Equation from_faces(solver_level fine, ivec2 at)
{
    return merged(set_up(fine, at), set_up(fine, at + ivec2(1, 0)), set_up(fine, at + ivec2(0, 1)), set_up(fine, at + 1));
}

Equation from_level(solver_level fine, ivec2 at)
{
    return merged(equation_at(fine, at), equation_at(fine, at + ivec2(1, 0)), equation_at(fine, at + ivec2(0, 1)),
                  equation_at(fine, at + 1));
}

void gather(int number, bool is_first)
{
    solver_level fine = params.levels[number - 1], coarse = params.levels[number];
    int side = SOLVER_TILE >> number, side_bits = findLSB(side);
    for (int i = int(gl_LocalInvocationID.x); i < side * side; i += SOLVER_GROUP) {
        ivec2 at = ivec2(gl_WorkGroupID.xy) * side + ivec2(i & (side - 1), i >> side_bits);
        if (!is_on(coarse, at))
            continue;
        if (is_first)
            store(coarse, at, from_faces(fine, 2 * at));
        else
            store(coarse, at, from_level(fine, 2 * at));
    }
}

void main()
{
    gather(1, true);
    for (int number = 2; number <= params.folded; number++) {
        memoryBarrierBuffer();
        barrier();
        gather(number, false);
    }
}
