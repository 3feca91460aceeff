/*
 * Brings the pressure down one level and gives it three red-black sweeps, in one dispatch. A group works on a tile
 * whose rim stays as it came, and throws away a halo, beyond which that hardly shows.
 */
#include "shaders/basin_solver.glsl"

layout(local_size_x = SOLVER_GROUP) in;
layout(location = 0) uniform int level_number;

/* The rim looks at a spare row above and below, and ignores what it sees. */
shared float tile[SOLVER_TILE * (SOLVER_TILE + 2)];

/* The four cells under one coarse cell, in rows. The first and the last are red. */
struct Block {
    int place;
    vec4 pressure, inflow;
    uvec4 open;
};

int place(Block block, int x, int y)
{
    return block.place + y * SOLVER_TILE + x;
}

ivec2 point_in_tile(int place)
{
    return ivec2(uint(place) % uint(SOLVER_TILE), uint(place) / uint(SOLVER_TILE) - 1u);
}

ivec2 point_on_level(ivec2 in_tile)
{
    return ivec2(gl_WorkGroupID.xy) * (SOLVER_TILE - 2 * SOLVER_HALO) - SOLVER_HALO + in_tile;
}

Block load(int index)
{
    solver_level level = params.levels[level_number], coarse = params.levels[level_number + 1];
    int first_place = SOLVER_TILE + 2 * index + (2 * index & -SOLVER_TILE);
    ivec2 in_tile = point_in_tile(first_place), at = point_on_level(in_tile);
    int parent = index_on(coarse, at >> 1);
    ivec4 near = indices_around(coarse, at >> 1);
    vec4 around = vec4(pressure[near.x], pressure[near.y], pressure[near.z], pressure[near.w]);
    Equation a = equation_at(level, at), b = equation_at(level, at + ivec2(1, 0));
    Equation c = equation_at(level, at + ivec2(0, 1)), d = equation_at(level, at + 1);
    vec4 inflow = vec4(a.inflow, b.inflow, c.inflow, d.inflow) - mean_inflow * vec4(a.water, b.water, c.water, d.water);
    uvec2 first = uvec2(notEqual(in_tile, ivec2(0))), second = uvec2(notEqual(in_tile, ivec2(SOLVER_TILE - 2)));
    uvec4 within_rim = uvec4(first.x, second.x, first.x, second.x) & uvec4(first.yy, second.yy);
    return Block(first_place, divided(pressure[parent], around, stored_equation(parent).open), inflow,
                 uvec4(a.open, b.open, c.open, d.open) * within_rim);
}

void share_black(Block block)
{
    tile[place(block, 1, 0)] = block.pressure.y;
    tile[place(block, 0, 1)] = block.pressure.z;
}

void relax_red(inout Block block, int turn)
{
    vec4 p = block.pressure;
    p.x = relaxed(p.x, vec4(tile[place(block, -1, 0)], tile[place(block, 0, -1)], p.yz), block.inflow.x, block.open.x, turn);
    p.w = relaxed(p.w, vec4(p.zy, tile[place(block, 2, 1)], tile[place(block, 1, 2)]), block.inflow.w, block.open.w, turn);
    block.pressure = p;
    tile[place(block, 0, 0)] = p.x;
    tile[place(block, 1, 1)] = p.w;
}

void relax_black(inout Block block, int turn)
{
    vec4 p = block.pressure;
    p.y = relaxed(p.y, vec4(p.x, tile[place(block, 1, -1)], tile[place(block, 2, 0)], p.w), block.inflow.y, block.open.y, turn);
    p.z = relaxed(p.z, vec4(tile[place(block, -1, 1)], p.xw, tile[place(block, 0, 2)]), block.inflow.z, block.open.z, turn);
    block.pressure = p;
}

void store(Block block)
{
    solver_level level = params.levels[level_number];
    ivec2 in_tile = point_in_tile(block.place);
    if (any(greaterThanEqual(uvec2(in_tile - SOLVER_HALO), uvec2(SOLVER_TILE - 2 * SOLVER_HALO))))
        return;
    for (int part = 0; part < 4; part++) {
        ivec2 at = point_on_level(in_tile) + ivec2(part & 1, part >> 1);
        if (is_on(level, at))
            pressure[index_on(level, at)] = block.pressure[part];
    }
}

void main()
{
    Block upper = load(int(gl_LocalInvocationID.x)), lower = load(int(gl_LocalInvocationID.x) + SOLVER_GROUP);
    /* With a constant bound Mali's compiler would unroll this, and run out of registers. */
    for (int turn = 0; turn < params.half_sweeps; turn += 2) {
        share_black(upper);
        share_black(lower);
        memoryBarrierShared();
        barrier();
        relax_red(upper, turn);
        relax_red(lower, turn);
        memoryBarrierShared();
        barrier();
        relax_black(upper, turn + 1);
        relax_black(lower, turn + 1);
    }
    store(upper);
    store(lower);
}
