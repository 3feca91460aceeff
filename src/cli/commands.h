#pragma once

/* Each takes its own name as argv[0], and returns the exit code. */
int cli_bench(int argc, char **argv);
int cli_calibrate(int argc, char **argv);
int cli_config(int argc, char **argv);
int cli_ctl(int argc, char **argv);
int cli_doctor(int argc, char **argv);
int cli_render(int argc, char **argv);
int cli_run(int argc, char **argv);
