/* What passes between two neighbouring cells in one step. Swapping the ends changes only its sign. */

const float FASTEST_SURFACE = 0.28; /* with levelling, no cell gives more than it has */
const float DIAGONAL_PULL = 0.71;

/* A cell as its links see it. */
struct End {
    Cell cell;
    vec3 flux;     /* momentum flux beyond pressure: xx, yy, xy */
    vec2 strength; /* ink in each quantum of water */
    float pass;    /* where the cell is shut, so far below 0 that any link to it is too */
    uint word;     /* the last of its texel, which starts with the owner */
};

/* What crosses a link, along it. */
struct Link {
    float exact, water, standing;
    vec2 ink;
    bool open;
};

/* What has come in over a cell's links so far. */
struct Inflow {
    float rho;
    float surface;
    vec2 momentum;
    vec3 flux;
    vec2 ink;
    float shut; /* 1 if any side is */
    float deepest, all_near; /* the neighbours' water */
    uint owner;
};

/* A dot product that costs nothing for the zeros of a constant e. */
float along(vec2 e, vec2 v)
{
    return e.y == 0.0 ? e.x * v.x : e.x == 0.0 ? e.y * v.y : e.x * v.x + e.y * v.y;
}

/* The population heading along e, less the one heading back, over their weight. */
float excess(End from, End to, vec2 e)
{
#ifdef WITH_STRESS
    vec3 shape = 4.5 * vec3(e * e - 1.0 / 3.0, 2.0 * e.x * e.y);
    return max(from.cell.rho + 3.0 * along(e, from.cell.momentum) + dot(from.flux, shape), 0.0) -
           max(to.cell.rho - 3.0 * along(e, to.cell.momentum) + dot(to.flux, shape), 0.0);
#else
    return (from.cell.rho - to.cell.rho) + 3.0 * along(e, from.cell.momentum + to.cell.momentum);
#endif
}

/* Standing water runs as it is pushed, and finds its level. */
float run_off(End end, vec2 e)
{
    float speed = along(e, end.cell.push) * params.push_speed + along(e, params.drift);
    return floor(end.cell.surface * (clamp(speed, 0.0, FASTEST_SURFACE) + params.levelling));
}

vec2 mixed_out(End from, End to)
{
    return floor(params.mixing * min(water_of(from.cell), water_of(to.cell)) * from.strength);
}

Link link(End from, End to, vec2 e)
{
    bool diagonal = e.x * e.y != 0.0, open = from.pass + to.pass >= 0.0;
    float pass = max(from.pass + to.pass, 0.0);
    float exact = pass * ((diagonal ? 1.0 / 36.0 : 1.0 / 9.0) / float(2 * PASS_QUANTA)) * excess(from, to, e);
    float water = roundEven(exact);
    float standing = open && !diagonal ? run_off(from, e) - run_off(to, -e) : 0.0;

    /* The sheet filters ink from the water in it, but not from the water on it. */
    vec2 carrier = diagonal ? params.mobility * water : params.mobility * water + standing;
    vec2 ink = roundEven(carrier * mix(to.strength, from.strength, greaterThan(carrier, vec2(0))));
#ifdef WITH_RIM
    if (!diagonal)
        ink += mixed_out(from, to) - mixed_out(to, from);
#endif
    return Link(exact, water, standing, ink, open);
}

/* `sense` is 1 at the end that e points to, and -1 at the other. */
void receive(inout Inflow inflow, Link link, End other, vec2 e, float sense)
{
    bool diagonal = e.x * e.y != 0.0;
    inflow.rho += sense * link.water;
    inflow.ink += sense * link.ink;
    if (e.x != 0.0)
        inflow.momentum.x += e.x * link.exact;
    if (e.y != 0.0)
        inflow.momentum.y += e.y * link.exact;
    inflow.flux += (e.xyx * e.xyy - vec3(1, 1, 0) / 3.0) * (sense * link.exact);
    if (!diagonal) {
        inflow.surface += sense * link.standing;
        inflow.shut = link.open ? inflow.shut : 1.0;
    }
    inflow.deepest = max(inflow.deepest, other.cell.rho * (diagonal ? DIAGONAL_PULL : 1.0));
    inflow.all_near += other.cell.rho;
    inflow.owner = max(inflow.owner, other.word);
}
