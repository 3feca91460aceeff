#include "sim/paper_kind.h"

static const struct paper_traits kinds[] = {
    [PAPER_RAW] =
        {
            .colour = {0.885F, 0.86F, 0.79F},
            .fibre_mm = 2.6F,
            .fibre_alignment = 0.25F,
            .strands_per_cm2 = 0.5F,
            .specks_per_dm2 = 5,
            .cloudiness = 1,
            .laid_lines = 1,
            .grain = 0.09F,
            .fibre_paleness = 0.07F,
            .diffusion_mm2_s = 10,
            .fibre_wicking = 1,
            .pin = 0.5F,
            .seep_s = 0.12F,
            .rim_mm = 0,
            .stain_share = 0.3F,
            .mobility = {0.7F, 0.74F},
            .settling_s = {14, 14},
        },
    [PAPER_HALF_SIZED] =
        {
            .colour = {0.88F, 0.84F, 0.745F},
            .fibre_mm = 2.4F,
            .fibre_alignment = 0.25F,
            .strands_per_cm2 = 0.3F,
            .specks_per_dm2 = 4,
            .cloudiness = 0.8F,
            .laid_lines = 1.3F,
            .grain = 0.07F,
            .fibre_paleness = 0.05F,
            .diffusion_mm2_s = 2,
            .fibre_wicking = 0.8F,
            .pin = 0.66F,
            .seep_s = 0.6F,
            .rim_mm = 0,
            .stain_share = 0.35F,
            .mobility = {0.8F, 0.92F},
            .settling_s = {8, 10},
        },
    [PAPER_SIZED] =
        {
            .colour = {0.9F, 0.885F, 0.835F},
            .fibre_mm = 2,
            .fibre_alignment = 0.25F,
            .strands_per_cm2 = 0.1F,
            .specks_per_dm2 = 2,
            .cloudiness = 0.55F,
            .laid_lines = 0.7F,
            .grain = 0.04F,
            .fibre_paleness = 0.025F,
            .diffusion_mm2_s = 0.6F,
            .fibre_wicking = 0.4F,
            .pin = 1.28F,
            .seep_s = 25,
            .rim_mm = 0.55F,
            .stain_share = 0.35F,
            .mobility = {1, 1},
            .settling_s = {30, 30},
        },
    [PAPER_BARK] =
        {
            .colour = {0.8F, 0.725F, 0.57F},
            .fibre_mm = 8,
            .fibre_alignment = 0.1F,
            .strands_per_cm2 = 3,
            .specks_per_dm2 = 28,
            .cloudiness = 1.5F,
            .laid_lines = 0.3F,
            .grain = 0.1F,
            .fibre_paleness = 0.13F,
            .diffusion_mm2_s = 4.5F,
            .fibre_wicking = 2.2F,
            .pin = 0.56F,
            .seep_s = 0.25F,
            .rim_mm = 0,
            .stain_share = 0.3F,
            .mobility = {0.86F, 0.94F},
            .settling_s = {7, 9},
        },
};

const struct paper_traits *paper_traits_of(enum paper_kind kind)
{
    return &kinds[kind];
}
