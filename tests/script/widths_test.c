// The members of an engine's structs, from Lua.
#include "playing.h"

#include <stdlib.h>

static const char content[] =
    "records: {Wheel: {radius: number = 1}}\n"
    "aspects:\n"
    "  Car:\n"
    "    gear: {type: integer, bits: 8, default: -3}\n"
    "    seed: {type: integer, unsigned: true, default: 4000000000}\n"
    "    odometer: {type: integer, unsigned: true, bits: 64, default: 18446744073709551615}\n"
    "    mode: {type: idle | walk | run, values: [0, 4, 8], bits: 8, default: run}\n"
    "    plate: {type: text, bytes: 4, default: abc}\n"
    "    seats: {type: list of entity, length: 3}\n"
    "    turn: {type: list, length: 2, of: {type: list of number, length: 2}, default: [[1, 2], [3]]}\n"
    "    wheels: {type: list of Wheel, length: 2}\n"
    "beings: {car: {Car: {}}}\n";

static playing *run_on_car(int format, const char *body) {
    char script[1024];
    (void)snprintf(script, sizeof script, "function on_start() local e = spawn('car') local c = e.Car %s\nend", body);
    write_game(script);
    write_format(format);
    put_scratch_file("game/content/cars.yaml", content);
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    return game;
}

static void expect_in(int format, const char *body, const char *printed) {
    playing *game = run_on_car(format, body);
    assert_silent(&game->log);
    assert_printed(game, printed);
    end_game(game);
}

TEST(each_member_is_read_and_written_by_its_true_value) {
    for (int format = 1; format <= 2; format++) {
        expect_in(format, "print(c.gear, c.seed, c.odometer, c.mode, c.plate, c.turn[2][1], c.turn[2][2], #c.turn)",
                  "-3\t4000000000\t-1\trun\tabc\t3.0\t0.0\t2\n");
        expect_in(format,
                  "c.gear = 127 c.seed = c.seed + 1 c.mode = 12 c.plate = 'x' print(c.gear, c.seed, c.mode, c.plate) "
                  "c.mode = 4 print(c.mode) c.mode = 'run' print(c.mode)",
                  "127\t4000000001\t12\tx\nwalk\nrun\n");
        expect_in(format,
                  "c.seats = {[3] = e} c.seats = c.seats print(c.seats[1], c.seats[3] == e) "
                  "c.wheels = {{radius = 2}} print(c.wheels[1].radius, c.wheels[2].radius)",
                  "nil\ttrue\n2.0\t1.0\n");
    }
}

TEST(an_item_of_an_array_keeps_its_number) {
    for (int format = 1; format <= 2; format++) {
        expect_in(format,
                  "local gone = spawn('car') c.seats[1] = gone c.seats[2] = e gone:destroy() "
                  "print(#c.seats, c.seats[1], c.seats[2] == e) for i in pairs(c.seats) do print(i) end "
                  "local old = c.seats c.seats = {} print(old[2] == e, c.seats[2]) "
                  "c.seats[3] = e c.seats[3] = nil c.turn[1][2] = 9 print(#c.seats, c.seats[3], c.turn[1][2])",
                  "3\tnil\ttrue\n2\ntrue\tnil\n3\tnil\t9.0\n");
    }
}

TEST(what_does_not_fit_is_refused) {
    static const char *const mistakes[][2] = {
        {"c.gear = 128", "Car.gear takes an integer of 8 bits, not 128"},
        {"c.seed = -1", "Car.seed takes an unsigned integer of 32 bits"},
        {"c.mode = 256", "Car.mode takes"},
        {"c.plate = 'four'", "Car.plate takes text of at most 3 bytes"},
        {"c.seats = {[4] = e}", "items numbered from 1 to 3"},
        {"c.seats[4] = e", "it is an array of 3 items"},
        {"c.turn[1][2] = nil", "takes a finite number"},
        {"table.remove(c.wheels)", "always has 2 items"},
        {"table.insert(c.wheels, {})", "is full"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        playing *game = run_on_car(2, mistakes[i][0]);
        assert_heard(&game->log, TN_SCRIPT_ERROR, mistakes[i][1]);
        end_game(game);
    }
}

RUN_TESTS(SCRATCH_CASE(each_member_is_read_and_written_by_its_true_value),
          SCRATCH_CASE(an_item_of_an_array_keeps_its_number), SCRATCH_CASE(what_does_not_fit_is_refused))
