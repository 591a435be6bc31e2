// The `tenet` command: finds the command that was asked for, gives help, and settles the exit status.
#include "commands/commands.h"

#include "base/suggest.h"
#include "base/system.h"

typedef struct command {
    const char *name, *operands;
    command_id id;
    int (*run)(const options *given, terminal *screen);
    const char *sentence, *example;
} command;

static const command commands[] = {
    {"new", "DIR", NEW, command_new, "Write a small game that runs at once.", "tenet new meadow && tenet run meadow"},
    {"check", "PATH...", CHECK, command_check, "Report every mistake that can be found without running a tick.",
     "tenet check meadow --strict"},
    {"show", "PATH...", SHOW, command_show, "List the baked beings, or say where one's values came from.",
     "tenet show meadow my_mod --why hero"},
    {"bake", "PATH...", BAKE, command_bake, "Write a pack, a C header, or files for editors.",
     "tenet bake meadow -o meadow.pack --header meadow.h"},
    {"schedule", "PATH...", SCHEDULE, command_schedule, "Print the worlds and waves, and why each system waits.",
     "tenet schedule meadow --dot | dot -Tsvg > schedule.svg"},
    {"run", "PATH...", RUN, command_run, "Play the game, in a window or headless.",
     "tenet run meadow --headless --ticks 600 --set hero.Walker.speed=200 --screenshot last.png"},
    {"test", "PATH...", TEST, command_test, "Play each file in tests/ in a fresh game, with no window.",
     "tenet test meadow --set hero.Walker.speed=200"},
    {"verify", "PATH...", VERIFY, command_verify,
     "Prove that threads, rollbacks and saves change nothing in this game.",
     "tenet verify meadow --ticks 1200 --seed 7"},
    {"diff", "SAVE SAVE", DIFF, command_diff, "List how two saves differ.", "tenet diff before.save after.save"},
    {"export", "PATH...", EXPORT, command_export, "Write a folder that runs by itself, for Linux, Windows or the web.",
     "tenet export meadow --for linux -o meadow-linux --zip"},
};

static const char about_paths[] =
    "A PATH is a package folder, a pack, or a single file. The first package is the game.";

static void print_overview(FILE *stream) {
    (void)fputs("Usage: tenet COMMAND [PATH...] [FLAG...]\n\nCommands:\n", stream);
    for (size_t i = 0; i < TN_COUNT_OF(commands); i++) {
        (void)fprintf(stream, "  %-10s%s\n", commands[i].name, commands[i].sentence);
    }
    (void)fprintf(stream,
                  "\n%s\n'tenet COMMAND --help' lists a command's flags, and 'tenet --version' gives the version.\n",
                  about_paths);
    (void)fprintf(stream, "\nExample:\n  %s\n", commands[0].example);
}

static void print_help(const command *chosen) {
    printf("Usage: tenet %s %s [FLAG...]\n\n%s\n", chosen->name, chosen->operands, chosen->sentence);
    if (!(chosen->id & (NEW | DIFF))) puts(about_paths);
    puts("\nFlags:");
    print_flags(chosen->id);
    printf("\nExample:\n  %s\n", chosen->example);
}

static const command *find_command(const char *name) {
    tn_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < TN_COUNT_OF(commands); i++) {
        if (strcmp(commands[i].name, name) == 0) return &commands[i];
        tn_consider(&suggestion, commands[i].name);
    }
    wrong_call(NULL, "there is no command '%s'%s", name, tn_suggestion_text(&suggestion));
    return NULL;
}

static int run_command(const command *chosen, int count, char **arguments, terminal *screen) {
    options given = {0};
    int status = EXIT_SUCCESS;
    if (!parse_options(chosen->id, chosen->name, count, arguments, &given)) {
        status = EXIT_WRONG_CALL;
    } else if (given.help) {
        print_help(chosen);
    } else if (given.paths.count == 0) {
        status = wrong_call(chosen->name, "a path is missing: tenet %s %s", chosen->name, chosen->operands);
    } else {
        status = chosen->run(&given, screen);
    }
    free_options(&given);
    return status;
}

static int dispatch(int count, char **arguments, terminal *screen) {
    if (count == 0) {
        print_overview(stderr);
        return EXIT_WRONG_CALL;
    }
    const char *word = arguments[0];
    if (strcmp(word, "--version") == 0) {
        printf("tenet %d.%d.%d\n", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
        return EXIT_SUCCESS;
    }
    bool help = strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
    if (help && count == 1) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    const command *chosen = find_command(arguments[help]);
    if (!chosen) return EXIT_WRONG_CALL;
    if (!help) return run_command(chosen, count - 1, arguments + 1, screen);
    print_help(chosen);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    tn_hold_standard_streams();
    terminal screen = open_terminal();
    int status = dispatch(count > 0 ? count - 1 : 0, arguments + 1, &screen);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        tn_log log = log_of(&screen);
        tn_fail(&log, TN_CANNOT_WRITE, "standard output could not be written, so the result is not whole");
    }
    return status == EXIT_SUCCESS && screen.errors ? EXIT_FAILURE : status;
}
