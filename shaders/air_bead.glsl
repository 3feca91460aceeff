/* The head of a run of blown ink: water and ink that have left the lattice and not yet come back. */
#include "shaders/air_layout.h"
#include "shaders/cell.glsl"

const uint FREE = 0u, WAITING = 1u, RUNNING = 2u, LANDING = 3u;

/* BEAD_WORDS long. */
struct Bead {
    uvec3 load; /* quanta of water, dense ink and light ink */
    uint state;
    vec2 from_mm, at_mm; /* this tick's path */
    float from_radius_mm, radius_mm;
    float draining_mm; /* the radius within which it takes up loose water */
    float heading, lean; /* angles from the wind's: the one that it has, and the one that it returns to */
    float to_node_mm;
    float girth; /* swells at a node */
    float staining; /* the share of its trail's ink that fixes at once */
    float spending; /* the least share of its load that it leaves in this tick */
    float last_drop_mm2; /* it lands when it has no more than this */
    int still_ticks; /* left to lie before it first runs */
    uint seed;
};

layout(local_size_x = GROUP_SIZE) in;
layout(std140, binding = BLOCK_PARAMS) uniform Params { run_params params; };
layout(std430, binding = BUFFER_BEADS) buffer Beads { Bead beads[BEAD_LIMIT]; };
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;

const float HELD_BY_PAPER = 0.22 * SOAKED;
const float TRAIL_DEPTH = 0.5;

float loose_water(Cell cell)
{
    return max(water_of(cell) - HELD_BY_PAPER, 0.0);
}

/* The area of trail that the water would make. */
float volume_mm2(uint water)
{
    return float(water) * (params.cell_mm.x * params.cell_mm.y / (TRAIL_DEPTH * SOAKED));
}

/* Nothing further than this from the bead's path is read or changed. */
float reach_mm(Bead bead)
{
    return max(max(bead.from_radius_mm, bead.radius_mm), bead.draining_mm) + params.cell_mm.x + params.pixel_mm.x;
}
