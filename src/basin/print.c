#include "basin/print.h"

bool printer_init(struct printer *printer)
{
    *printer = (struct printer){
        .stain_program = gpu_program_compute(&shader_basin_print_comp, "#define WITH_STAIN\n"),
        .wet_program = gpu_program_compute(&shader_basin_print_comp, ""),
    };
    return printer->stain_program && printer->wet_program;
}

void printer_finish(struct printer *printer)
{
    glDeleteProgram(printer->stain_program);
    glDeleteProgram(printer->wet_program);
}

void printer_print(const struct printer *printer, const struct gpu_texture *ink, struct sheet *sheet)
{
    const struct lattice *lattice = &sheet->lattice;
    sheet_lay_dabs(sheet);
    gpu_texture_sample(ink, BASIN_SAMPLER_INK);
    gpu_texture_sample(&sheet->paper, SAMPLER_PAPER);
    gpu_texture_store(&sheet->touch.stain, IMAGE_STAIN, GL_READ_WRITE);
    pass_run(printer->stain_program, sheet->touch.stain.width, sheet->touch.stain.height);

    gpu_texture_sample(lattice_flow(lattice), SAMPLER_FLOW);
    gpu_texture_sample(&lattice->fixed_ink, SAMPLER_FIXED);
    gpu_texture_store(lattice_flow(lattice), IMAGE_FLOW, GL_WRITE_ONLY);
    gpu_texture_store(&lattice->wash, IMAGE_WASH, GL_WRITE_ONLY);
    pass_run(printer->wet_program, lattice->width, lattice->height);

    wet_tiles_add(&sheet->wet, (struct box){0, 0, lattice->width, lattice->height});
    tile_set_add_all(&sheet->touched);
    tile_set_add_all(&sheet->uncopied.cells);
    tile_set_add_all(&sheet->uncopied.pixels);
}
