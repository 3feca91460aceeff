#pragma once

#include <lo/lo.h>

#include "util/problem.h"

/* It lasts as long as the call that was handed it. */
struct osc_message {
    const char *address;
    const char *types; /* a letter for each argument */
    lo_arg **arguments;
    int count;
};

typedef void osc_handler(void *context, const struct osc_message *message);

/* Hands on each message in order, whatever its time tag. At a malformed one it stops, and is false. */
bool osc_unpack(char *bytes, size_t size, osc_handler *handler, void *context, struct problem *problem);

/* A finite number of any type, since many senders have only floats. True and false are 1 and 0. */
bool osc_number(const struct osc_message *message, int index, double *number);

/* All the arguments from `first` on, if they are numbers and there are `least` to `most` of them. */
bool osc_numbers(const struct osc_message *message, int first, int least, int most, double *numbers);

/* NULL unless that argument is text. */
const char *osc_text(const struct osc_message *message, int index);
