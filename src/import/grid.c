#include "import/grid.h"

const struct pixel pixel_neighbours[8] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                          {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

struct grid grid_create(struct box box)
{
    if (box_area(box) == 0)
        box = BOX_NONE;
    return (struct grid){box, g_malloc0(box_area(box) + 1)};
}

struct grid grid_copy(const struct grid *grid)
{
    return (struct grid){grid->box, g_memdup2(grid->cells, box_area(grid->box))};
}

void grid_finish(struct grid *grid)
{
    g_clear_pointer(&grid->cells, g_free);
}

size_t grid_count(const struct grid *grid)
{
    size_t count = 0;
    for (size_t i = 0, area = box_area(grid->box); i < area; i++)
        count += grid->cells[i] != 0;
    return count;
}

static void take_pixel(struct grid *grid, struct pixel at, GArray *taken)
{
    if (grid_get(grid, at)) {
        *grid_cell(grid, at) = 0;
        g_array_append_val(taken, at);
    }
}

struct grid grid_take_region(struct grid *grid, struct pixel seed)
{
    g_autoptr(GArray) taken = g_array_new(false, false, sizeof(struct pixel));
    struct box box = BOX_NONE;
    take_pixel(grid, seed, taken);
    for (guint i = 0; i < taken->len; i++) {
        struct pixel at = g_array_index(taken, struct pixel, i);
        box = box_union(box, box_of_pixel(at));
        for (size_t n = 0; n < LENGTH(pixel_neighbours); n++)
            take_pixel(grid, pixel_add(at, pixel_neighbours[n]), taken);
    }
    struct grid region = grid_create(box);
    for (guint i = 0; i < taken->len; i++)
        *grid_cell(&region, g_array_index(taken, struct pixel, i)) = UINT8_MAX;
    return region;
}

/* Borgefors's 5-7-11 chamfer, within 2% of the true distance. `way` is 1 from the top left, -1 back. */
static void chamfer_pixel(struct grid *grid, struct pixel at, int way, int outside)
{
    static const struct {
        int x, y, cost;
    } steps[] = {{-1, 0, 5},   {0, -1, 5},  {-1, -1, 7},  {1, -1, 7},
                 {-2, -1, 11}, {2, -1, 11}, {-1, -2, 11}, {1, -2, 11}};
    int best = *grid_cell(grid, at);
    for (size_t i = 0; i < LENGTH(steps) && best > GRID_STEP; i++) {
        struct pixel from = {at.x + way * steps[i].x, at.y + way * steps[i].y};
        int distance = (box_holds(grid->box, from) ? *grid_cell(grid, from) : outside) + steps[i].cost;
        best = MIN(best, distance);
    }
    *grid_cell(grid, at) = best;
}

void grid_measure(struct grid *distances, const struct grid *within, int outside)
{
    struct box box = distances->box;
    FOR_EACH_PIXEL (at, box) {
        if (*grid_cell(within, at))
            chamfer_pixel(distances, at, 1, outside);
    }
    FOR_EACH_PIXEL (at, box) {
        struct pixel mirrored = {box.left + box.right - 1 - at.x, box.top + box.bottom - 1 - at.y};
        if (*grid_cell(within, mirrored))
            chamfer_pixel(distances, mirrored, -1, outside);
    }
}
