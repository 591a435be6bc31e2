// The commands, a file each. Each returns its exit status, which main makes 1 if an error reached `screen`.
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "terminal/options.h"
#include "terminal/terminal.h"

#include <stdlib.h>

int command_new(const options *given, terminal *screen);
int command_check(const options *given, terminal *screen);
int command_show(const options *given, terminal *screen);
int command_bake(const options *given, terminal *screen);
int command_schedule(const options *given, terminal *screen);
int command_run(const options *given, terminal *screen);
int command_test(const options *given, terminal *screen);
int command_verify(const options *given, terminal *screen);
int command_diff(const options *given, terminal *screen);
int command_export(const options *given, terminal *screen);

#endif
